"""A mix's predicted master curve."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from ...asphalt.mix import Cases
from ...glossary import MODULUS, quantity
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...units import System
from ...what_if.profiler import master_curve_loads, reduced_frequency
from ...what_if.scenario import Scenario
from .theme import DASHES, GREY, RED, Part, axis, band, dots, figure, line, reduced_frequency_axis


def master_curve(
    model: Model[Any],
    scenario: Scenario,
    equations: list[Model[Any]],
    pinned: Mapping[str, tuple[Model[Any], Scenario]],
    system: System,
) -> go.Figure:
    """Every curve is drawn at the same loads, which the model's own shift function places along the axis."""
    shown, colour = quantity(MODULUS).unit(system).from_internal, KINDS[model.kind].colour
    reduced, cases = master_curve_loads(model, scenario)
    middle, low, high = (shown(values) for values in model.predict(cases)[:3])
    parts = [band(reduced, low, high, colour, showlegend=False), line(reduced, middle, "This mix", colour, width=3)]
    for equation in equations:
        kind = KINDS[equation.kind]
        parts.append(line(reduced, shown(10 ** equation.fitted(cases)), kind.label, kind.colour, width=1.2))
    for (name, (its_model, other)), dash in zip(pinned.items(), DASHES, strict=False):
        there = other.case.at(cases["temperature_c"], cases["frequency_hz"])
        parts.append(line(reduced, shown(10 ** its_model.fitted(there)), name, GREY, dash))

    def marked(at: Cases, moduli: np.ndarray, name: str, **style: Any) -> Part:
        return dots(reduced_frequency(model, at), shown(moduli), name, RED, **style)

    if scenario.test:
        parts.append(marked(scenario.test.cases, scenario.test.cases[MODULUS], "Measured", symbol="diamond-open"))
    parts.append(marked(scenario.case, 10 ** model.fitted(scenario.case), "This load", size=9, showlegend=False))
    return figure(
        parts, 405,
        # Fixed margins spare Plotly a second drawing at every move of a slider.
        margin={"l": 70, "r": 5, "t": 5, "b": 55},
        xaxis=reduced_frequency_axis(20, system) | {"automargin": False},
        yaxis=axis(quantity(MODULUS).title(system), log=True, automargin=False),
        legend={"x": 1, "xanchor": "right", "y": 0.02, "yanchor": "bottom", "font": {"size": 11}},
    )  # fmt: skip
