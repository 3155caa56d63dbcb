"""One binder, however it is known, as a curve with an honest interval."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...asphalt.binders import deviations, rheology
from ...asphalt.binders.aging import PAV, RTFO, UNAGED
from ...asphalt.binders.binder import NamedBinder, ViscosityBinder
from ...asphalt.binders.grades import USUAL_LOW_C
from ...asphalt.binders.measured import CONVERSION_DEVIATIONS, curves_through, in_new_mix
from ...errors import InputError
from ...glossary import SHEAR_MODULUS, quantity
from ...methods.normal import NORMAL_90
from ..master_curves.tested import TestedBinder
from .critical import LIMITS_KPA, critical_temperature, of_rheometer, rheometer_critical
from .verdicts import Verdict, judge

# Standard deviations of log |G*|. docs/accuracy.md says which were measured and which are assumed.
_AT_A_READING = 0.03
_PER_DEGREE = 0.005  # away from the temperatures at which anything is known
_PHASE_PER_LOG = 20.0  # degrees
_USUAL_VTS = -3.68  # of PG 64-22, for a single routine test


@dataclass(frozen=True)
class BinderCurve:
    """A binder, with what it is known from and how well."""

    binder: NamedBinder  # as RTFO residue
    deviation: float  # of log10 |G*|, between the temperatures of `known_c`
    known_c: tuple[float, float]
    readings: pd.DataFrame = field(default_factory=pd.DataFrame)  # as `grading_readings` gives them
    critical_c: dict[float, float] = field(default_factory=dict)  # by aging, where readings give it
    verdict: Verdict | None = None  # on its grading readings
    glover_rowe_kpa: float | None = None
    simulated: bool = False

    def at(self, temperature_c: Floats) -> tuple[Floats, Floats]:
        """|G*| in kPa and phase at 10 rad/s, each as (3, temperatures): the value, and its 90% low and high."""
        modulus, phase = ViscosityBinder.from_named(self.binder).shear(temperature_c, rheology.DSR_HZ)
        beyond = np.abs(temperature_c - np.clip(temperature_c, *self.known_c))
        reach = NORMAL_90 * np.hypot(self.deviation, _PER_DEGREE * beyond) * np.array([[0], [-1], [1]])
        return modulus * 10**reach, np.clip(phase + _PHASE_PER_LOG * reach, 1, 90)

    @property
    def high_c(self) -> Floats:
        """The continuous high grade with its 90% low and high, which are the same where readings give it."""
        measured = min((value for aging, value in self.critical_c.items() if aging != PAV), default=np.nan)
        has_rtfo_readings = len(self.readings) and len(of_rheometer(self.readings, RTFO))
        is_open = has_rtfo_readings and RTFO not in self.critical_c
        if np.isfinite(measured) and not is_open:
            return np.full(3, measured)
        temperatures = np.arange(22.0, 130, 3)  # any closer, and they would count as one temperature
        modulus, phase = self.at(temperatures)
        figures = rheology.g_over_sin_delta(modulus, phase[0])
        return np.fmin([critical_temperature(temperatures, each, LIMITS_KPA[RTFO]) for each in figures], measured)

    def graded(self, low_c: float) -> "BinderCurve":
        """With its low grade, which no test but the BBR shows."""
        high = self.high_c[0] if np.isfinite(self.high_c[0]) else self.binder.temperatures[0]
        return replace(self, binder=replace(self.binder, grade_c=(round(float(high), 1), low_c)))

    def named(self, name: str) -> NamedBinder:
        """The binder to keep under this name, which says so if it is simulated."""
        if self.simulated and "simulated" not in name.casefold():
            name += " (simulated)"
        binder = self.binder
        source = binder.source or "its grade"
        return replace(binder, name=name, source=source, grade_c=binder.temperatures, deviation=binder.uncertainty)


def by_grade(grade: str) -> BinderCurve:
    """From the grade's default viscosity line."""
    binder = NamedBinder.of_grade(grade)
    return BinderCurve(binder, binder.uncertainty, (binder.temperatures[0] - 6, binder.temperatures[0] + 6))


def by_routine_tests(tests: dict[str, float], is_unaged: bool) -> BinderCurve:
    """From any of the penetration and the two viscosities, keyed by their columns' names."""
    values = np.array([tests.get(name, np.nan) for name in rheology.ROUTINE_TESTS])
    given = np.isfinite(values)
    if not given.any():
        raise InputError("Give the penetration or a viscosity. Two of the three tests fix the binder's slope as well.")
    temperatures, viscosities = (
        np.array(rheology.ROUTINE_TEMPERATURES_C)[given],
        rheology.routine_viscosities(*values)[given],
    )
    if given.sum() == 1:
        vts, deviation = _USUAL_VTS, deviations.ONE_ROUTINE_TEST
        a = np.log10(np.log10(viscosities[0]) / rheology.log_viscosity(0, vts, temperatures[0]))
    else:
        (a,), (vts,) = rheology.viscosity_lines(temperatures, viscosities, np.zeros(given.sum(), np.intp), 1)
        deviation = deviations.OWN_LINE
    line = rheology.short_term_aged(a, vts) if is_unaged else (a, vts)
    binder = NamedBinder(
        "Routine tests", float(line[0]), float(line[1]), source="penetration and viscosities", deviation=deviation
    )
    if not _is_real(binder):
        raise InputError("No real binder has these results together. Check their units.")
    return BinderCurve(binder, deviation, (temperatures.min(), temperatures.max()))


def by_readings(readings: pd.DataFrame, low_c: float = USUAL_LOW_C, simulated: bool = False) -> BinderCurve:
    """From one binder's grading readings. Where none is on RTFO residue, that is taken to grade as the tank binder.

    `low_c` is the low grade to take if the readings neither show nor state one.
    """
    if not gives_a_curve(readings):
        raise InputError("A binder's curve needs a DSR reading on the unaged binder or on its RTFO residue.")
    low_c = float(np.nan_to_num(low_grade_in(readings), nan=low_c))
    aging = RTFO if len(of_rheometer(readings, RTFO)) else UNAGED
    own = of_rheometer(readings, aging)
    # This near the high grade, sin δ is within a few percent of 1.
    aged_kpa = own[SHEAR_MODULUS].fillna(own["limited_kpa"]) * LIMITS_KPA[RTFO] / LIMITS_KPA[aging]
    curve = through(own["temperature_c"].to_numpy(), aged_kpa.to_numpy(), own["binder_phase_deg"].to_numpy(), low_c)
    critical = {each: rheometer_critical(readings, each) for each in LIMITS_KPA}
    widened = float(np.hypot(curve.binder.uncertainty, CONVERSION_DEVIATIONS[aging]))
    curve = replace(
        curve,
        binder=replace(curve.binder, deviation=widened),
        deviation=max(_AT_A_READING, CONVERSION_DEVIATIONS[aging]),
        readings=readings,
        critical_c={each: value for each, value in critical.items() if np.isfinite(value)},
        verdict=judge(readings, low_c),
        simulated=simulated,
    )
    return curve.graded(low_c)


def gives_a_curve(readings: pd.DataFrame) -> bool:
    """Whether grading readings include any that `by_readings` can draw a curve through."""
    return any(len(of_rheometer(readings, aging)) for aging in (UNAGED, RTFO))


def low_grade_in(readings: pd.DataFrame) -> float:
    """The low grade in °C that grading readings show, or else state. NaN if they do neither."""
    verdict = judge(readings)
    known = pd.Series([verdict.beams.continuous_c, verdict.low_c, readings["stated_low_c"].median()]).dropna()
    return round(float(known.iloc[0]), 1) if len(known) else np.nan


def by_line(a: float, vts: float) -> BinderCurve:
    """From the A and VTS of its RTFO residue."""
    binder = NamedBinder("Typed binder", a, vts, source="its A and VTS")
    if not _is_real(binder):
        raise InputError(
            f"No paving binder has an A of {a:g} with a VTS of {vts:g}. They go together, as PG 64-22's 10.98 and "
            "-3.68 do, and are for cP and degrees Rankine."
        )
    high_c = binder.temperatures[0]
    return BinderCurve(binder, binder.uncertainty, (high_c - 6, high_c + 6))


def _is_real(binder: NamedBinder) -> bool:
    least_a, most_a = quantity("binder_a").limits
    least_vts, most_vts = quantity("binder_vts").limits
    least_poise, most_poise = quantity("absolute_viscosity_poise").limits
    log_poise = binder.log_viscosity(60.0) - 2
    has_usual_line = least_a <= binder.a <= most_a and least_vts < binder.vts < most_vts
    is_in_range = has_usual_line and np.log10(least_poise) < log_poise < np.log10(most_poise)
    return bool(is_in_range and np.isfinite(ViscosityBinder.from_named(binder).curves).all())


def through(
    temperature_c: Floats, g_star_kpa: Floats, phase_deg: Floats, low_c: float, source: str = "grading readings"
) -> BinderCurve:
    """The curve of the nearest performance grade, moved to pass through readings on RTFO residue at 10 rad/s."""
    shear_hz = np.full(len(temperature_c), rheology.DSR_HZ)
    binder = np.zeros(len(temperature_c), np.intp)
    curve = curves_through(temperature_c, shear_hz, g_star_kpa, phase_deg, binder, np.array([low_c]))[:, 0]
    named = in_new_mix(source.capitalize(), source, curve, RTFO, deviations.READINGS)
    return BinderCurve(named, _AT_A_READING, (temperature_c.min(), temperature_c.max()))


def by_sweep(tested: TestedBinder) -> BinderCurve:
    """The RTFO residue of a swept binder. Glover-Rowe is as tested, and only if the shifted sweeps reach its load."""
    temperature, frequency = rheology.GLOVER_ROWE_LOAD
    reduced = np.log10(frequency) + tested.log_shift(temperature)
    reaches = tested.log_reduced.min() <= reduced <= tested.log_reduced.max() and tested.temperatures.min() <= 25
    binder = tested.as_binder()
    return BinderCurve(
        binder,
        deviation=float(np.hypot(max(tested.rmse, _AT_A_READING), CONVERSION_DEVIATIONS[tested.aging])),
        known_c=(tested.temperatures.min(), tested.temperatures.max()),
        glover_rowe_kpa=rheology.glover_rowe(tested.parameters) if reaches else None,
        simulated=tested.simulated,
    )
