"""Charts of one binder, at 10 rad/s."""

import numpy as np
import plotly.graph_objects as go

from ...arrays import Floats
from ...asphalt.binders import rheology
from ...asphalt.binders.aging import AGING_NAMES, PAV, RTFO, UNAGED
from ...asphalt.binders.recycling import Rap, blended_grade
from ...glossary import SHEAR_MODULUS, quantity
from ...lab.binders.binder_curve import BinderCurve
from ...lab.binders.critical import LIMITS_KPA
from ...units import System
from .theme import BLUE, GREY, PALETTE, RED, SYMBOLS, Part, axis, band, dots, figure, line

_CURVE = "RTFO residue"


def _against_temperature(
    described: BinderCurve,
    temperatures: Floats,
    values: Floats,
    column: str,
    agings: tuple[float, ...],
    system: System,
    by: float = 1,
) -> tuple[list[Part], Part]:
    declared = quantity("temperature_c")
    shown = declared.unit(system).from_internal
    parts = [
        band(shown(temperatures), values[1] / by, values[2] / by, BLUE),
        line(shown(temperatures), values[0] / by, _CURVE, BLUE),
    ]
    for aging, own in described.readings.groupby("aging_level") if len(described.readings) else ():
        own = own.dropna(subset=column)
        if aging in agings and len(own):
            style = PALETTE[1 + int(aging)], 8, SYMBOLS[int(aging)]
            parts.append(
                dots(shown(own["temperature_c"].to_numpy()), own[column].to_numpy() / by, AGING_NAMES[aging], *style)
            )
    return parts, axis(declared.title(system))


def modulus_and_phase(described: BinderCurve, system: System) -> tuple[go.Figure, go.Figure]:
    """Two charts against temperature, at 10 rad/s: |G*|, and the phase angle."""
    temperatures, declared = np.linspace(4, 88, 43), quantity(SHEAR_MODULUS)
    modulus, phase = described.at(temperatures)
    scale = declared.unit(system).scale
    stiffness, x_axis = _against_temperature(
        described, temperatures, modulus, SHEAR_MODULUS, tuple(AGING_NAMES), system, scale
    )
    angles = _against_temperature(described, temperatures, phase, "binder_phase_deg", tuple(AGING_NAMES), system)[0]
    return (
        figure(stiffness, xaxis=x_axis, yaxis=axis(declared.title(system), log=True, dtick=1)),
        figure(angles, xaxis=x_axis, yaxis=axis("Phase angle (°)")),
    )


def against_m320(described: BinderCurve) -> tuple[go.Figure, go.Figure]:
    """G*/sin δ around the high grade, and G* sin δ around the intermediate temperature. Grading is in °C."""
    high, figures = np.nan_to_num(described.high_c[0], nan=64), []
    for name, of, span, agings in (
        ("G*/sin δ", rheology.g_over_sin_delta, (high - 15, high + 12), (UNAGED, RTFO)),
        ("G* sin δ", rheology.g_sin_delta, (7, 37), (PAV,)),
    ):
        temperatures = np.linspace(span[0], span[1], 28)
        modulus, phase = described.at(temperatures)
        parts, x_axis = _against_temperature(
            described, temperatures, of(modulus, phase[0]), "limited_kpa", agings, "SI"
        )
        for aging, dash in zip(agings[::-1], ("dash", "dot"), strict=False):
            limit = f"{AGING_NAMES[aging]}: {'maximum' if aging == PAV else 'minimum'} {LIMITS_KPA[aging]:,g}"
            parts.append(line(parts[1]["x"][[0, -1]], [LIMITS_KPA[aging]] * 2, limit, RED, dash, 1.5))
        figures.append(figure(parts, xaxis=x_axis, yaxis=axis(f"{name} (kPa)", log=True)))
    return figures[0], figures[1]


def blending_chart(virgin_c: tuple[float, float], rap: Rap) -> tuple[go.Figure, go.Figure]:
    """Grades are in °C in either system of units."""
    replaced = np.arange(0, 101.0, 5)
    high, low = (
        figure(
            [line(replaced, blended_grade(own, other, replaced), name, colour, hovertemplate="%{x}%: %{y:.1f} °C")],
            xaxis=axis("Binder from RAP (%)"), yaxis=axis(f"{name} (°C)", tick0=tick, dtick=6, gridcolor=GREY),
        )
        for name, own, other, colour, tick in (
            ("High grade", virgin_c[0], rap.high_c, RED, 64), ("Low grade", virgin_c[1], rap.low_c, BLUE, -22),
        )
    )  # fmt: skip
    return high, low
