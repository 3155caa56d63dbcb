"""A fitted model written out, so that it can be checked or rebuilt in a spreadsheet."""

from typing import Any

import numpy as np
import pandas as pd

from ..asphalt.master_curve import PARAMETERS
from ..glossary import title
from ..learning.components import Components, Pcnn, Pcr
from ..learning.curve import MOVED, SATURATION, Curve
from ..learning.model import Model
from ..learning.predictors import Equation, Mean
from .pca_figures import component_names

_SIGMOID = [
    "log |E*| (MPa) = bottom + (top − bottom) / (1 + exp(−position − exp(steepness) · log fr))",
    "log fr = log f − exp(shift) · (exp(bend · w) − 1) / bend,   where w = (T − 20 °C) / 40",
]


def coefficients(components: Components) -> pd.DataFrame:
    """The paper's M and n: a component is the sum of each input, in SI units, times its coefficient, plus n."""
    pca = components.pca
    rows = [*map(title, components.used), "Constant, n"]
    return pd.DataFrame(np.vstack([pca.coefficients, pca.constants]), rows, component_names(pca.count))


def written_out(model: Model[Any]) -> tuple[list[str], dict[str, pd.DataFrame]]:
    """Lines of formula, and tables of the numbers in them, by title."""
    predictor, result = model.predictor, ("log " if model.logged else "") + title(model.target)
    if isinstance(predictor, Curve):
        moved = f"parameter = base + Σ effect · {SATURATION} tanh((input − centre) / ({SATURATION} spread))"
        effects = pd.DataFrame(predictor.effects, list(map(title, predictor.recipe_inputs)), PARAMETERS[:MOVED])
        effects = effects.add_prefix("Effect on ").assign(Centre=predictor.centre, Spread=predictor.spread)
        return [*_SIGMOID, moved], {"Base": pd.DataFrame([predictor.base], ["Base"], PARAMETERS), "Effects": effects}
    if isinstance(predictor, Equation):
        return [f"{result} = {predictor.intercept:.4f} + {predictor.slope:.4f} · log (the published equation)"], {}
    if isinstance(predictor, Mean):
        if len(predictor.parameters) == 1:
            return [f"{result} = {predictor.parameters[0]:.6g}"], {}
        return _SIGMOID, {"Parameters": pd.DataFrame([predictor.parameters], ["Mean curve"], PARAMETERS)}
    components = {"Components": coefficients(predictor.components)}
    if isinstance(predictor, Pcr):
        fit = predictor.polynomial
        terms = [
            f"    {value:+.8g}" + "".join(f" · PC{number + 1}" for number in term)
            for term, value in zip(fit.terms, fit.coefficients, strict=True)
        ]
        return [f"{result} =", *terms, f"({fit.eliminated} redundant terms were eliminated)"], components
    assert isinstance(predictor, Pcnn)
    network = predictor.network
    units = [f"Unit {number}" for number in range(1, len(network.hidden_biases) + 1)]
    weights = pd.DataFrame(network.hidden_weights.T, units, component_names(len(network.hidden_weights)))
    weights = weights.assign(**{"Bias": network.hidden_biases, "Output weight": network.output_weights})
    lines = [
        f"{result} = {network.output_bias:.8g} + Σ output weight · tanh(bias + Σ weight · PC)",
        f"({network.effective_parameters:.1f} effective parameters of {network.parameters}; "
        f"{'converged' if network.converged else 'stopped'} after {network.iterations} iterations)",
    ]
    return lines, {"Weights": weights, **components}
