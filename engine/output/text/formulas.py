"""A fitted model written out, so that it can be checked or rebuilt in a spreadsheet."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.polynomial import Polynomial

from ...asphalt.binders.aging import AGING_NAMES
from ...asphalt.binders.rheology import ROUTINE_TESTS
from ...asphalt.curve_shape import PARAMETERS
from ...asphalt.micromechanics import DEPARTURES, HIGHEST, LOWEST
from ...glossary import title
from ...learning.model import Model
from ...learning.predictors.components import Components, OnComponents, Pcnn, Pcr, ProductPcr
from ...learning.predictors.curve import Curve
from ...learning.predictors.equations import Equation, Mean
from ...learning.predictors.regressions import Ann, GradeDefault, Linear, Nlr
from ...learning.predictors.sigmoid_curve import SigmoidCurve
from ...learning.predictors.whole_curve import MOVED, SATURATION
from ...methods.network import Layers
from ...methods.nlr import FAMILIES, Product
from ..figures.pca_figures import component_names

_SIGMOID = [
    "log |E*| (MPa) = bottom + (top − bottom) / (1 + exp(−position − exp(steepness) · log fr))",
    "log fr = log f − exp(shift) · (exp(bend · w) − 1) / bend,   where w = (T − 20 °C) / 40",
]
_POWERS = {"x": ["x", "x²", "x³"], "ln": ["ln x"], "1/": ["/ x"]}
_FAMILY_NAMES = {"exponential": "exponential, compound or growth", "none": "no effect"}
_DEPARTURES = [
    "|G*| = the binder's, at 20 °C + exp(shift) · (T − 20 °C) and log f′ = position + exp(steepness) · log f",
    "h = the mean of log |E*| (MPa) by Hirsch and by Al-Khateeb, from that |G*|, VMA and VFA",
    f"log |E*| (MPa) = h + hot level + (cold level − hot level) · (h − {LOWEST}) / {HIGHEST - LOWEST:.1f}",
]
_MOVED = f"parameter = base + Σ effect · {SATURATION} tanh((input − centre) / ({SATURATION} spread))"


def coefficients(components: Components) -> pd.DataFrame:
    """The paper's M and n: a component is the sum of each input, in SI units, times its coefficient, plus n."""
    pca = components.pca
    rows = [*map(title, components.used), "Constant, n"]
    return pd.DataFrame(np.vstack([pca.coefficients, pca.constants]), rows, component_names(pca.count))


def written_out(model: Model[Any]) -> tuple[list[str], dict[str, pd.DataFrame]]:
    """Lines of formula, and tables of the numbers in them, by title."""
    lines, tables = _formula(model)
    if isinstance(model.predictor, OnComponents | Ann):
        lines += [
            f"Where {title(gap.name)} is between {gap.low:.6g} and {gap.high:.6g}, "
            "interpolate linearly between the results at those two."
            for gap in model.predictor.gaps
        ]
    return lines, tables


def _formula(model: Model[Any]) -> tuple[list[str], dict[str, pd.DataFrame]]:
    predictor = model.predictor
    result = ("log " if model.logged else "") + title(model.target)
    if isinstance(predictor, Curve):
        return [*_DEPARTURES, _MOVED], _parameters(predictor, predictor.refinements, DEPARTURES)
    if isinstance(predictor, SigmoidCurve):
        return [*_SIGMOID, _MOVED], _parameters(predictor, predictor.recipe_inputs, PARAMETERS)
    if isinstance(predictor, Equation):
        return [f"{result} = {predictor.intercept:.4f} + {predictor.slope:.4f} · log (the published equation)"], {}
    if isinstance(predictor, Mean):
        return _SIGMOID, {"Parameters": pd.DataFrame([predictor.parameters], ["Mean curve"], PARAMETERS)}
    names = list(map(title, predictor.inputs.names))
    if isinstance(predictor, GradeDefault):
        return [f"{result}, by Bari and Witczak's equation from the grade's default A and VTS"], {}
    if isinstance(predictor, Linear):
        logged = [f"log {title(name)}" if name in ROUTINE_TESTS else title(name) for name in predictor.inputs.names]
        terms = [f"    {slope:+.8g} · {name}" for slope, name in zip(predictor.slopes, logged, strict=True) if slope]
        return [f"{result} = {predictor.intercept:.8g}", *terms], {}
    if isinstance(predictor, Nlr):
        return _product(title(model.target), predictor.product, names), {}
    if isinstance(predictor, Ann):
        names = [name for name in names if name != title("aging_level")]
        names += [AGING_NAMES[each] for each in predictor.agings]  # the network has an input for each
        return [_network(result, predictor.network, "input")], {"Weights": _weights(predictor.network, names)}
    components = {"Components": coefficients(predictor.components)}
    scores = component_names(predictor.components.pca.count)
    if isinstance(predictor, ProductPcr):
        return _product(title(model.target), predictor.product, scores), components
    if isinstance(predictor, Pcr):
        fit = predictor.polynomial
        terms = [
            f"    {value:+.8g}" + "".join(f" · PC{number + 1}" for number in term)
            for term, value in zip(fit.terms, fit.coefficients, strict=True)
        ]
        return [f"{result} =", *terms, f"({fit.eliminated} redundant terms were eliminated)"], components
    assert isinstance(predictor, Pcnn)
    network = predictor.network
    lines = [
        _network(result, network, "PC"),
        f"({network.effective_parameters:.1f} effective parameters of {network.parameters}; "
        f"{'converged' if network.converged else 'stopped'} after {network.iterations} iterations)",
    ]
    return lines, {"Weights": _weights(network, scores), **components}


def _network(result: str, network: Layers, of: str) -> str:
    return f"{result} = {network.output_bias:.8g} + Σ output weight · tanh(bias + Σ weight · {of})"


def _weights(network: Layers, names: list[str]) -> pd.DataFrame:
    units = [f"Unit {number}" for number in range(1, len(network.hidden_biases) + 1)]
    weights = pd.DataFrame(network.hidden_weights.T, units, names)
    return weights.assign(**{"Bias": network.hidden_biases, "Output weight": network.output_weights})


def _product(result: str, product: Product, names: list[str]) -> list[str]:
    """Each factor in its own predictor's units, with the family that was chosen."""
    scale = 10**product.scale if product.logged else product.scale
    lines = []
    for factor, name in zip(product.factors, names, strict=True):
        transform, degree, is_exponent = FAMILIES[factor.family]
        # The fit is a polynomial in the standardised predictor. Putting one into the other gives it in x itself.
        fitted = Polynomial([0.0 if is_exponent else 1.0, *factor.terms])
        standardised = Polynomial([-factor.centre / factor.spread, 1 / factor.spread])
        constant, *slopes = fitted(standardised).coef
        if is_exponent:
            scale *= np.exp(constant)
            text = _exponential(transform, degree, float(np.real(slopes[0])) if slopes else 0.0)
            held = ""
        else:
            terms = [f" {slope:+.8g} {power}" for slope, power in zip(slopes, _POWERS[transform], strict=False)]
            text = f"({constant:.8g}{''.join(terms)})"
            held = ", held within {:.4g} to {:.4g}".format(*factor.span)
        family = _FAMILY_NAMES.get(factor.family, factor.family)
        lines.append(f"    × {text}    where x is {name}{held}  [{family}]")
    return [f"{result} = {scale:.8g}", *lines]


def _exponential(transform: str, degree: int, slope: float) -> str:
    if transform == "ln":
        return f"x^{slope:.6g}"
    if degree == 0:
        return "1"
    base = np.exp(min(slope, 700))  # a float overflows soon after e^700
    return f"exp({slope:.6g} x) = {base:.6g}^x"


def _parameters(
    curve: Curve | SigmoidCurve, inputs: tuple[str, ...], names: tuple[str, ...]
) -> dict[str, pd.DataFrame]:
    effects = pd.DataFrame(curve.effects, list(map(title, inputs)), names[:MOVED]).add_prefix("Effect on ")
    return {
        "Base": pd.DataFrame([curve.base], ["Base"], names),
        "Effects": effects.assign(Centre=curve.centre, Spread=curve.spread),
    }
