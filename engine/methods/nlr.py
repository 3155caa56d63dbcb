"""Non-linear regression as Khasawneh and Al-Oqaily (2020) do it: a product of one curve for each predictor.

The paper picks each curve by its R² against the raw target, where the other predictors' effects swamp it and a cubic
always wins. Here each is picked by BIC against what the others leave, in turn, until no choice changes.
"""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

import numpy as np

from ..arrays import Floats

Family = Literal["none", "exponential", "power", "linear", "logarithmic", "inverse", "quadratic", "cubic"]


class Shape(NamedTuple):
    """A family's curve: a polynomial in the transformed predictor."""

    transform: Literal["x", "ln", "1/"]
    degree: int
    is_exponent: bool  # whether the curve is the exponential of that polynomial


# The compound (b0 b1^x) and growth (exp(b0 + b1 x)) families are the exponential one, written another way.
FAMILIES = MappingProxyType({
    "none": Shape("x", 0, True),
    "exponential": Shape("x", 1, True),
    "power": Shape("ln", 1, True),
    "linear": Shape("x", 1, False),
    "logarithmic": Shape("ln", 1, False),
    "inverse": Shape("1/", 1, False),
    "quadratic": Shape("x", 2, False),
    "cubic": Shape("x", 3, False),
})  # fmt: skip
_TINY = 1e-6
_SWEEPS = 6  # through the predictors, choosing each one's family again


def _transformed(family: Family, x: Floats) -> Floats:
    transform = FAMILIES[family].transform
    if transform == "x":
        return x
    positive = np.maximum(x, _TINY)
    return np.log(positive) if transform == "ln" else 1 / positive


def _curve(family: Family, polynomial: Floats) -> Floats:
    return np.exp(np.clip(polynomial, -50, 50)) if FAMILIES[family].is_exponent else 1 + polynomial


@dataclass(frozen=True)
class Factor:
    """exp(Σ b u^k) or 1 + Σ b u^k, from k = 1, where u is the transformed predictor less `centre`, over `spread`."""

    family: Family
    centre: float
    spread: float
    terms: Floats
    span: tuple[float, float]  # of the predictor in training. Beyond it a polynomial could go anywhere, so it is held.

    def powers(self, x: Floats) -> Floats:
        """u, u² and so on, as (rows, terms)."""
        if not FAMILIES[self.family].is_exponent:
            x = np.clip(x, *self.span)
        u = (_transformed(self.family, x) - self.centre) / self.spread
        return np.vander(u, len(self.terms) + 1, increasing=True)[:, 1:]

    def at(self, x: Floats) -> Floats:
        """The factor's value at each `x`."""
        return _curve(self.family, self.powers(x) @ self.terms)


@dataclass(frozen=True)
class Product:
    """`scale` times a factor for each predictor. If it is `logged`, `scale` is a log10 too."""

    scale: float
    factors: tuple[Factor, ...]
    logged: bool  # whether it was fitted to, and predicts, the log10 of the product

    def predict(self, inputs: Floats) -> Floats:
        """Its value for each row of (rows, predictors)."""
        return self.combined(np.array([factor.at(x) for factor, x in zip(self.factors, inputs.T, strict=True)]))

    def combined(self, values: Floats) -> Floats:
        """Its value, given each factor's as (factors, rows)."""
        if self.logged:
            return self.scale + np.log10(np.maximum(values, _TINY)).sum(axis=0)
        return self.scale * values.prod(axis=0)

    def refitted(self, inputs: Floats, target: Floats, free: list[int], pull: float) -> tuple["Product", float]:
        """By Levenberg-Marquardt on the scale and the `free` factors, with its sum of squares.

        Each term is pulled to zero by `pull`, which keeps predictors that move together from cancelling wildly.
        """
        from scipy.optimize import leastsq

        values = np.array([factor.at(x) for factor, x in zip(self.factors, inputs.T, strict=True)])
        powers = [self.factors[at].powers(inputs[:, at]) for at in free]
        ends = np.cumsum([1, *(each.shape[1] for each in powers)])

        def errors(parameters: Floats) -> Floats:
            for at, own, start, stop in zip(free, powers, ends, ends[1:], strict=False):
                values[at] = _curve(self.factors[at].family, own @ parameters[start:stop])
            return replace(self, scale=parameters[0]).combined(values) - target

        def slopes(parameters: Floats) -> Floats:
            fitted = errors(parameters) + target
            by_scale = np.ones(len(target)) if self.logged else values.prod(axis=0)
            by_log_factor = np.full(len(target), 1 / np.log(10)) if self.logged else fitted
            columns = [by_scale]
            for at, own in zip(free, powers, strict=True):
                by_polynomial = by_log_factor
                if not FAMILIES[self.factors[at].family].is_exponent:
                    by_polynomial = by_log_factor / np.where(np.abs(values[at]) > _TINY, values[at], np.inf)
                columns.append(own * by_polynomial[:, None])
            return np.column_stack(columns)

        start = np.concatenate([[self.scale], *(self.factors[at].terms for at in free)])
        prior = pull * np.eye(len(start))[1:]
        best = leastsq(
            lambda at: np.concatenate([errors(at), prior @ at]), start, Dfun=lambda at: np.vstack([slopes(at), prior]),
            full_output=True, ftol=1e-6, maxfev=60,
        )[0]  # fmt: skip
        factors = list(self.factors)
        for at, terms in zip(free, np.split(best, ends)[1:], strict=False):
            factors[at] = replace(factors[at], terms=terms)
        return Product(float(best[0]), tuple(factors), self.logged), float(np.square(errors(best)).sum())


def _candidates(x: Floats, room: int) -> list[Factor]:
    """Each family that this predictor can tell from the simpler ones, with no effect yet."""
    distinct, factors = len(np.unique(x)), []
    for family in get_args(Family):
        kind, degree, is_exponent = FAMILIES[family]
        is_alias = distinct == 2 and degree == 1 and (kind, is_exponent) != ("x", True)
        if (degree < distinct and degree <= room and (kind == "x" or x.min() > 0)) and not is_alias:
            u = _transformed(family, x)
            factors.append(Factor(family, float(u.mean()), float(u.std()) or 1.0, np.zeros(degree), (x.min(), x.max())))
    return factors


def fit_product(inputs: Floats, target: Floats, logged: bool) -> Product:
    """`target` is in log10 if `logged`."""
    rows, every = len(target), list(range(inputs.shape[1]))
    # Exponentials throughout are a log-linear regression, which has one minimum and so makes a safe start.
    factors = [_candidates(x, 1 if 2 * at + 4 <= rows else 0)[:2][-1] for at, x in enumerate(inputs.T)]
    product = Product(float(target.mean()) or 1.0, tuple(factors), logged)
    product, squares = product.refitted(inputs, target, every, 0.3 * target.std())
    floor = 1e-14 * (target @ target) + 1e-300
    for sweep in range(_SWEEPS):
        before = [factor.family for factor in product.factors]
        for at, x in enumerate(inputs.T):
            used = sum(len(factor.terms) for factor in product.factors) - len(product.factors[at].terms)
            trials = [
                replace(product, factors=(*product.factors[:at], factor, *product.factors[at + 1 :])).refitted(
                    inputs, target, [at], np.sqrt(squares / rows)
                )
                for factor in _candidates(x, max(rows // 2 - 1 - used, 0))
            ]
            product = min(
                trials, key=lambda fit: rows * np.log(fit[1] + floor) + np.log(rows) * len(fit[0].factors[at].terms)
            )[0]
        product, squares = product.refitted(inputs, target, every, np.sqrt(squares / rows))
        if sweep and before == [factor.family for factor in product.factors]:
            break
    return product
