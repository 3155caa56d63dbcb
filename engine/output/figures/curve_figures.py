"""Master curves of any kind of mix, and the charts that only a test can give."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple, TypeVar

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...asphalt.modulus import Loads, Modulus
from ...data.mixes import nominal_temperatures
from ...glossary import SHEAR_MODULUS, quantity
from ...lab.master_curves.sigmoid import REFERENCE_C
from ...lab.master_curves.tested import Tested, TestedBinder
from ...units import System
from .theme import (
    GREY,
    LOWER_RIGHT,
    PALETTE,
    RED,
    SYMBOLS,
    Part,
    axis,
    band,
    dots,
    figure,
    line,
    plain,
    reduced_frequency_axis,
    thinned,
)

M = TypeVar("M", bound=Modulus)

_HEIGHT = 410


class Overlay(NamedTuple):
    """A mix that is drawn beside the main one, under its own name."""

    mix: Modulus
    colour: str
    dash: str = "solid"
    width: float = 2


def master_curves(materials: Sequence[Modulus], system: System) -> go.Figure:
    """Each material's curve through its own shifted readings. One that is alone also has its 90% band."""
    is_alone = len(materials) == 1
    parts = []
    for material, colour in _colours(materials):
        loads = material.curve_loads
        reduced = material.reduced_frequency(*loads)
        value, low, high = (_shown(material, moduli, system) for moduli in material.at(*loads))
        if is_alone:
            parts.append(band(reduced, low, high, colour, material.interval_name))
        parts.append(line(reduced, value, material.method, colour, showlegend=is_alone))
        measured = _shown(material, material.readings.value, system)
        parts += _readings(material, _shifted_readings(material), measured, colour, system)
    x_axis = reduced_frequency_axis(REFERENCE_C, system)
    return figure(parts, _HEIGHT, xaxis=x_axis, yaxis=_modulus_axis(materials[0], system), legend=LOWER_RIGHT)


def mix_among_others(mix: Modulus, colour: str, load: Loads, others: Sequence[Overlay], system: System) -> go.Figure:
    """One mix's master curve, with its band, its readings and one load marked.

    Every curve is drawn at the same loads, which this mix's shift function places along the axis.
    """
    loads = mix.curve_loads
    reduced = mix.reduced_frequency(*loads)
    value, low, high = (_shown(mix, moduli, system) for moduli in mix.at(*loads))
    parts = [
        band(reduced, low, high, colour, mix.interval_name, showlegend=False),
        line(reduced, value, "This mix", colour, width=3),
    ]
    for other in others:
        moduli = _shown(other.mix, other.mix.at(*loads).value, system)
        parts.append(line(reduced, moduli, other.mix.name, other.colour, other.dash, other.width))
    if len(mix.readings.value):
        measured = _shown(mix, mix.readings.value, system)
        parts.append(dots(_shifted_readings(mix), measured, "Measured", RED, symbol="diamond-open"))
    at_load = _shown(mix, mix.at(*load).value, system)
    parts.append(dots(mix.reduced_frequency(*load), at_load, "This test condition", RED, size=9, showlegend=False))
    return figure(
        parts,
        260,
        # Fixed margins spare Plotly a second drawing at every move of a slider.
        margin={"l": 70, "r": 5, "t": 5, "b": 45},
        xaxis=reduced_frequency_axis(REFERENCE_C, system) | {"automargin": False},
        yaxis=_modulus_axis(mix, system) | {"automargin": False, "dtick": 1},
        legend=LOWER_RIGHT,
    )


def shift_factors(materials: Sequence[Tested], system: System) -> go.Figure:
    """Each material's fitted shift function, with a dot at each temperature that was tested."""
    temperature = quantity("temperature_c")
    shown = temperature.unit(system).from_internal
    parts = []
    for material, colour in _colours(materials):
        tested_c = np.unique(material.temperatures)
        span_c = np.linspace(tested_c.min(), tested_c.max())
        parts.append(line(shown(span_c), material.log_shift(span_c), material.name, colour))
        parts.append(dots(shown(tested_c), material.log_shift(tested_c), material.name, colour, 7))
    x_axis = axis(temperature.title(system))
    return figure(parts, _HEIGHT, xaxis=x_axis, yaxis=axis("log shift factor"), showlegend=False)


def phase_angles(materials: Sequence[Tested], system: System) -> go.Figure:
    """Measured phase angles against reduced frequency. Only a binder's curve gives a fitted one."""
    parts = []
    for material, colour in _colours(materials):
        parts += _readings(material, _shifted_readings(material), material.column(material.phase), colour, system)
        if isinstance(material, TestedBinder):
            loads = material.curve_loads
            reduced = material.reduced_frequency(*loads)
            parts.append(line(reduced, material.fitted_phase(*loads), material.method, colour, showlegend=False))
    return figure(parts, _HEIGHT, xaxis=reduced_frequency_axis(REFERENCE_C, system), yaxis=axis("Phase angle (°)"))


def black_space(materials: Sequence[Tested], system: System) -> go.Figure:
    """Modulus against phase angle. Nothing is shifted, so a sweep that leaves the curve shows a fault in the test."""
    parts = []
    for material, colour in _colours(materials):
        measured = _shown(material, material.readings.value, system)
        parts += _readings(material, material.column(material.phase), measured, colour, system)
    return figure(parts, _HEIGHT, xaxis=axis("Phase angle (°)"), yaxis=_modulus_axis(materials[0], system))


def _modulus_axis(material: Modulus, system: System) -> Part:
    modulus_axis = axis(quantity(material.modulus).title(system), log=True)
    if material.modulus == SHEAR_MODULUS:  # which spans many decades
        modulus_axis |= {"dtick": 1, "tickformat": None, "exponentformat": "power"}
    return modulus_axis


def _shown(material: Modulus, moduli: Floats, system: System) -> Floats:
    return quantity(material.modulus).unit(system).from_internal(moduli)


def _colours(materials: Sequence[M]) -> Iterator[tuple[M, str]]:
    return zip(materials, cycle([GREY] if len(materials) == 1 else PALETTE))


def _shifted_readings(material: Modulus) -> Floats:
    readings = material.readings
    return material.reduced_frequency(readings.temperature_c, readings.frequency_hz)


def _readings(material: Modulus, x: Floats, y: Floats, colour: str, system: System) -> list[Part]:
    """A material on its own has a colour and a symbol for each temperature."""
    if not len(x):
        return []
    readings = material.readings
    is_drawn = np.isin(np.arange(len(x)), thinned(len(x)))
    groups = [(material.name, is_drawn, colour, "circle-open")]
    if colour == GREY:
        nominal_c = nominal_temperatures(readings.temperature_c)
        groups = [
            (quantity("temperature_c").text(each, system), is_drawn & (nominal_c == each), its_colour, symbol)
            for each, its_colour, symbol in zip(np.unique(nominal_c), cycle(PALETTE), cycle(SYMBOLS))
        ]
    size = 7 if len(x) < 100 else 4
    specimens = np.array([plain(each) for each in readings.specimen], dtype=object)
    hover = "%{text}: %{y:,.3r}<extra></extra>"
    return [
        dots(x[rows], y[rows], name, its_colour, size, symbol, text=specimens[rows], hovertemplate=hover)
        for name, rows, its_colour, symbol in groups
    ]
