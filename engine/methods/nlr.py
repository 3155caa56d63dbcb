"""Non-linear regression as Khasawneh and Al-Oqaily (2020) do it: a product of one curve for each predictor.

The paper picks each curve by its R² against the raw target, where the other predictors' effects swamp it and a cubic
always wins. Here each is picked by BIC against what the others leave, in turn, until no choice changes.
"""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Literal, NamedTuple, get_args

import numpy as np

from ..arrays import Floats
from .spacing import supported_degree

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
    """Each family of at most `room` terms that this predictor's values support, with no effect yet."""
    supported = supported_degree(x, most=3)
    factors = []
    for family in get_args(Family):
        transform, degree, _ = FAMILIES[family]
        # Values that fix no more than a line cannot tell one family of one term from another.
        is_alias = supported == 1 and degree == 1 and family != "exponential"
        is_defined = transform == "x" or x.min() > 0
        if degree <= min(supported, room) and is_defined and not is_alias:
            u = _transformed(family, x)
            factors.append(Factor(family, float(u.mean()), float(u.std()) or 1.0, np.zeros(degree), (x.min(), x.max())))
    return factors


def fit_product(inputs: Floats, target: Floats, logged: bool) -> Product:
    """Choose and fit a curve for each column of (rows, predictors). `target` is in log10 if `logged`."""
    rows = len(target)
    every = list(range(inputs.shape[1]))
    most_terms = max(rows // 2 - 1, 0)  # with the scale, one for every two rows
    # Exponentials throughout are a log-linear regression, which has one minimum and so makes a safe start.
    factors = []
    for at, x in enumerate(inputs.T):
        by_family = {factor.family: factor for factor in _candidates(x, max(most_terms - at, 0))}
        factors.append(by_family.get("exponential", by_family["none"]))
    product = Product(float(target.mean()) or 1.0, tuple(factors), logged)
    product, squares = product.refitted(inputs, target, every, 0.3 * target.std())
    for sweep in range(_SWEEPS):
        before = [factor.family for factor in product.factors]
        for at in every:
            product = _with_best_family(product, at, inputs, target, most_terms, np.sqrt(squares / rows))
        product, squares = product.refitted(inputs, target, every, np.sqrt(squares / rows))
        if sweep and before == [factor.family for factor in product.factors]:
            break
    return product


def _with_best_family(
    product: Product, at: int, inputs: Floats, target: Floats, most_terms: int, pull: float
) -> Product:
    """The product with one predictor's family chosen afresh by BIC, while the other factors are held."""
    rows = len(target)
    rounding = 1e-14 * (target @ target) + 1e-300  # so that an exact fit has a logarithm
    before = product.factors[:at]
    after = product.factors[at + 1 :]
    room = max(most_terms - sum(len(factor.terms) for factor in (*before, *after)), 0)
    trials = []
    for factor in _candidates(inputs[:, at], room):
        trial, squares = replace(product, factors=(*before, factor, *after)).refitted(inputs, target, [at], pull)
        bic = rows * np.log(squares + rounding) + np.log(rows) * len(factor.terms)
        trials.append((bic, trial))
    return min(trials, key=lambda scored: scored[0])[1]
