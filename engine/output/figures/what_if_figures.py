"""A mix's predicted master curve."""

from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from ...asphalt.modulus import Loads
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...units import System
from ...what_if.predicted_mix import PredictedMix
from ...what_if.scenario import Scenario
from .curve_figures import Overlay, mix_among_others
from .theme import DASHES, GREY


def master_curve(
    model: Model[Any],
    scenario: Scenario,
    equations: list[Model[Any]],
    pinned: Mapping[str, tuple[Model[Any], Scenario]],
    system: System,
) -> go.Figure:
    """The scenario's curve in its model's colour, beside the published equations and the pinned mixes."""
    others = []
    for equation in equations:
        kind = KINDS[equation.kind]
        others.append(Overlay(PredictedMix(kind.label, equation, scenario), kind.colour, width=1.2))
    for (name, (its_model, its_scenario)), dash in zip(pinned.items(), DASHES, strict=False):
        others.append(Overlay(PredictedMix(name, its_model, its_scenario), GREY, dash))
    load = Loads.paired(scenario.values["temperature_c"], scenario.values["frequency_hz"])
    mix = PredictedMix(scenario.name, model, scenario)
    return mix_among_others(mix, KINDS[model.kind].colour, load, others, system)
