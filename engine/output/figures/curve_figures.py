"""Charts of tested mixes and binders."""

from collections.abc import Iterator, Sequence
from itertools import cycle

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...glossary import quantity
from ...lab.master_curves.sigmoid import REFERENCE_C
from ...lab.master_curves.tested import Tested, TestedBinder
from ...units import System
from .theme import GREY, PALETTE, SYMBOLS, Part, axis, band, dots, figure, line, plain, reduced_frequency_axis, thinned

_LOWER_RIGHT = {"x": 1, "xanchor": "right", "y": 0.02, "yanchor": "bottom", "font": {"size": 11}}


def _modulus_axis(tested: Tested, system: System) -> Part:
    wide = {"dtick": 1, "tickformat": None, "exponentformat": "power"} if isinstance(tested, TestedBinder) else {}
    return axis(quantity(tested.modulus).title(system), log=True, **wide)


def _shown(tested: Tested, moduli: Floats, system: System) -> Floats:
    return quantity(tested.modulus).unit(system).from_internal(moduli)


def _colours(materials: Sequence[Tested]) -> Iterator[tuple[Tested, str]]:
    return zip(materials, cycle([GREY] if len(materials) == 1 else PALETTE))


def _readings(tested: Tested, x: Floats, y: Floats, colour: str, system: System) -> list[Part]:
    """A material on its own has a colour and a symbol for each temperature."""
    size, kept = 7 if len(x) < 100 else 4, np.isin(np.arange(len(x)), thinned(len(x)))
    names = np.array([plain(each) for each in tested.specimens], dtype=object)
    groups = [(tested.name, kept, colour, "circle-open")]
    if colour == GREY:
        groups = [
            (quantity("temperature_c").text(each, system), kept & (tested.temperatures == each), own, symbol)
            for each, own, symbol in zip(np.unique(tested.temperatures), cycle(PALETTE), cycle(SYMBOLS))
        ]
    hover = "%{text}: %{y:,.3r}<extra></extra>"
    return [
        dots(x[rows], y[rows], name, own, size, symbol, text=names[rows], hovertemplate=hover)
        for name, rows, own, symbol in groups
    ]


def _reduced_span(tested: Tested) -> Floats:
    return np.logspace(tested.log_reduced.min() - 0.5, tested.log_reduced.max() + 0.5, 80)


def master_curves(materials: Sequence[Tested], system: System) -> go.Figure:
    parts = []
    for each, colour in _colours(materials):
        reduced = _reduced_span(each)
        fitted = _shown(each, 10 ** each.log_modulus(REFERENCE_C, reduced), system)
        if len(materials) == 1:
            reach = 10 ** (1.645 * each.rmse)
            parts.append(band(reduced, fitted / reach, fitted * reach, colour, "90% of readings"))
        parts.append(line(reduced, fitted, each.method, colour, showlegend=len(materials) == 1))
        parts += _readings(each, 10**each.log_reduced, _shown(each, each.column(each.modulus), system), colour, system)
    x_axis = reduced_frequency_axis(REFERENCE_C, system)
    return figure(parts, 410, xaxis=x_axis, yaxis=_modulus_axis(materials[0], system), legend=_LOWER_RIGHT)


def shift_factors(materials: Sequence[Tested], system: System) -> go.Figure:
    declared, parts = quantity("temperature_c"), []
    for each, colour in _colours(materials):
        tested, span = np.unique(each.temperatures), np.linspace(each.temperatures.min(), each.temperatures.max())
        shown = declared.unit(system).from_internal
        parts += [line(shown(span), each.log_shift(span), each.name, colour)]
        parts += [dots(shown(tested), each.log_shift(tested), each.name, colour, 7)]
    return figure(parts, 410, xaxis=axis(declared.title(system)), yaxis=axis("log shift factor"), showlegend=False)


def phase_angles(materials: Sequence[Tested], system: System) -> go.Figure:
    parts = []
    for each, colour in _colours(materials):
        parts += _readings(each, 10**each.log_reduced, each.column(each.phase), colour, system)
        if isinstance(each, TestedBinder):
            reduced = _reduced_span(each)
            parts.append(line(reduced, each.fitted_phase(REFERENCE_C, reduced), each.method, colour, showlegend=False))
    return figure(parts, 410, xaxis=reduced_frequency_axis(REFERENCE_C, system), yaxis=axis("Phase angle (°)"))


def black_space(materials: Sequence[Tested], system: System) -> go.Figure:
    """With no shifting, so a sweep that leaves the common curve shows a fault in the test itself."""
    parts = [
        part
        for each, colour in _colours(materials)
        for part in _readings(
            each, each.column(each.phase), _shown(each, each.column(each.modulus), system), colour, system
        )
    ]
    return figure(parts, 410, xaxis=axis("Phase angle (°)"), yaxis=_modulus_axis(materials[0], system))
