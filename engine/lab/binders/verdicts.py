"""Whether a binder meets AASHTO M 320, from a full grading or from a certificate at one temperature a test."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...asphalt.binders.aging import AGING_NAMES, PAV, RTFO, UNAGED
from ...asphalt.binders.grades import nominal_high, nominal_low
from ...data.mixes import nominal_temperatures
from .critical import (
    BEAM_OFFSET_C,
    LEAST_M_VALUE,
    LIMITS_KPA,
    MOST_CREEP_STIFFNESS_MPA,
    LowGrade,
    low_grade,
    of_beams,
    of_rheometer,
    rheometer_critical,
)

# Since 2021, G* sin δ may be this high where the phase angle is at least this large (unconfirmed).
_ALLOWED_KPA = 6000.0
_ALLOWED_FROM_DEG = 42.0
_WARMEST_LOW_C = -10.0
_STATES = {UNAGED: "unaged", RTFO: "after RTFO"}


@dataclass(frozen=True)
class Judgement:
    """One of M 320's tests."""

    passes: bool | None  # None where the readings do not settle it
    reason: str


@dataclass(frozen=True)
class Verdict:
    """What a binder's readings show. A grade is in °C, and NaN where they show none."""

    high_c: float
    low_c: float
    beams: LowGrade
    unaged: Judgement
    rtfo: Judgement
    fatigue: Judgement
    cracking: Judgement

    @property
    def judgements(self) -> tuple[Judgement, ...]:
        """In the order of a certificate."""
        return self.unaged, self.rtfo, self.fatigue, self.cracking

    @property
    def failures(self) -> list[str]:
        """Why it fails, if it does."""
        return [each.reason for each in self.judgements if each.passes is False]

    @property
    def outcome(self) -> str:
        """It passes only if all four tests do."""
        if self.failures:
            return "fails"
        return "passes" if all(each.passes for each in self.judgements) else "incomplete"


def intermediate_temperature(high_c: float, low_c: float) -> float:
    """The temperature in °C at which M 320 limits G* sin δ for a grade: 25 °C for PG 64-22."""
    return (high_c + low_c) / 2 + 4


def judge(readings: pd.DataFrame, assumed_low_c: float = np.nan) -> Verdict:
    """One binder's `grading_readings`, against the grade that they state, or else the best one that they meet.

    `assumed_low_c` sets the temperature for G* sin δ where nothing else gives a low grade.
    """
    stated_high_c, stated_low_c = readings[["stated_high_c", "stated_low_c"]].median()
    met_c = [_warmest_met(readings, aging) for aging in _STATES if len(of_rheometer(readings, aging))]
    high_c = float(nominal_high(np.min(met_c))) if met_c else np.nan
    beams = of_beams(readings, PAV)
    continuous = low_grade(beams) if len(beams) else LowGrade(np.nan, np.nan)
    low_c = _coldest_met(beams, continuous)

    graded_high_c = _first_known(stated_high_c, high_c)
    fatigue = _fatigue(readings, graded_high_c, _first_known(stated_low_c, low_c, assumed_low_c))
    if fatigue.passes is False and np.isnan(stated_low_c) and np.isfinite(low_c):
        # A warmer low grade has a warmer intermediate temperature, at which the binder may pass.
        for warmer_c in np.arange(low_c + 6, _WARMEST_LOW_C + 1, 6).tolist():
            if (eased := _fatigue(readings, graded_high_c, warmer_c)).passes:
                fatigue = Judgement(True, f"{eased.reason} That, and not the BBR, sets the low grade.")
                low_c = warmer_c
                break
    return Verdict(
        high_c,
        low_c,
        continuous,
        unaged=_rutting(readings, UNAGED, stated_high_c),
        rtfo=_rutting(readings, RTFO, stated_high_c),
        fatigue=fatigue,
        cracking=_cracking(beams, continuous, stated_low_c),
    )


def _first_known(*temperatures: float) -> float:
    return next((each for each in temperatures if np.isfinite(each)), np.nan)


def _by_temperature(readings: pd.DataFrame) -> pd.DataFrame:
    """The replicates' means, coldest first, under each whole degree that was tested."""
    degrees = nominal_temperatures(readings["temperature_c"].to_numpy()).round()
    return readings.select_dtypes("float").groupby(degrees).mean()


def _warmest_met(readings: pd.DataFrame, aging: float) -> float:
    """The warmest temperature at which G*/sin δ is shown to be enough."""
    figures = _by_temperature(of_rheometer(readings, aging))["limited_kpa"]
    return _first_known(rheometer_critical(readings, aging), figures.index[figures >= LIMITS_KPA[aging]].max())


def _rutting(readings: pd.DataFrame, aging: float, required_c: float) -> Judgement:
    tested = of_rheometer(readings, aging)
    if tested.empty:
        return Judgement(None, f"No {AGING_NAMES[aging]} readings.")
    limit = LIMITS_KPA[aging]
    state = _STATES[aging]
    figures = _by_temperature(tested)["limited_kpa"]
    met_c = _warmest_met(readings, aging)
    critical_c = rheometer_critical(readings, aging)
    falls_short = np.isnan(met_c) or round(met_c, 1) < required_c
    failed = figures[(figures < limit) & ~(figures.index > required_c)]
    if falls_short and len(failed):
        found = f"G*/sin δ is {failed.iloc[0]:.2f} kPa {state}"
        return Judgement(False, f"Fails at {failed.index[0]:g} °C: {found}, and must be at least {limit:.2f}.")
    if np.isfinite(critical_c):
        found = f"G*/sin δ {state} falls to {limit:.2f} kPa at {critical_c:.1f} °C."
        return Judgement(False, f"Fails at {required_c:g} °C: {found}") if falls_short else Judgement(True, found)
    if falls_short:
        return Judgement(None, f"G*/sin δ {state} was not tested at the grade's {required_c:g} °C.")
    return Judgement(
        True, f"Passes at {met_c:g} °C: G*/sin δ is {figures[met_c]:.2f} kPa {state}. It was not taken to failure."
    )


def _fatigue(readings: pd.DataFrame, high_c: float, low_c: float) -> Judgement:
    """A binder softens as it warms, so a pass holds for every warmer temperature, and a failure for every cooler."""
    tested = of_rheometer(readings, PAV)
    if tested.empty:
        return Judgement(None, "G* sin δ cannot be judged without readings on PAV residue.")
    means = _by_temperature(tested)
    required_c = intermediate_temperature(high_c, low_c)
    if np.isnan(required_c) and len(means) == 1:  # a certificate is tested at its grade's temperature
        required_c = means.index[0]
    if required_c in means.index:
        return _fatigue_at(means.loc[required_c])
    critical_c = rheometer_critical(readings, PAV)
    if np.isfinite(critical_c):
        found = f"After PAV, G* sin δ is {LIMITS_KPA[PAV]:,g} kPa at {critical_c:.1f} °C"
        if np.isnan(required_c):
            return Judgement(None, f"{found}. Judging that takes both ends of the grade.")
        passes = bool(critical_c <= required_c)
        return Judgement(passes, f"{found}, so it {'passes' if passes else 'fails'} at the grade's {required_c:g} °C.")
    for temperature_c, reading in means.iterrows():
        there = _fatigue_at(reading)
        holds_for_the_grade = temperature_c < required_c if there.passes else temperature_c > required_c
        if holds_for_the_grade:
            return there
    return Judgement(None, "After PAV, G* sin δ was not tested near enough to the grade's intermediate temperature.")


def _fatigue_at(reading: pd.Series) -> Judgement:
    figure = reading["limited_kpa"]
    found = f"at {reading.name:g} °C: G* sin δ is {figure:,.0f} kPa after PAV"
    if figure <= LIMITS_KPA[PAV]:
        return Judgement(True, f"Passes {found}.")
    if not reading["binder_phase_deg"] >= _ALLOWED_FROM_DEG:
        return Judgement(False, f"Fails {found}, and must be at most {LIMITS_KPA[PAV]:,g}.")
    allowance = f"{_ALLOWED_KPA:,g} that M 320 has allowed since 2021 where δ is {_ALLOWED_FROM_DEG:g}° or more"
    if figure <= _ALLOWED_KPA:
        return Judgement(True, f"Passes {found}, above {LIMITS_KPA[PAV]:,g} but within the {allowance} (unconfirmed).")
    return Judgement(False, f"Fails {found}, above both {LIMITS_KPA[PAV]:,g} and the {allowance}.")


def _beams_pass(means: pd.DataFrame) -> pd.Series:
    """Means are rounded as they are reported, or m-values of 0.299 and 0.301 could fall short of 0.300."""
    return (means["creep_stiffness_mpa"] <= MOST_CREEP_STIFFNESS_MPA) & (means["m_value"].round(3) >= LEAST_M_VALUE)


def _coldest_shown(beams: pd.DataFrame, continuous: LowGrade) -> float:
    """The coldest low grade, on no steps, that the beams are shown to meet."""
    means = _by_temperature(beams)
    return _first_known(continuous.continuous_c, means.index[_beams_pass(means)].min() - BEAM_OFFSET_C)


def _coldest_met(beams: pd.DataFrame, continuous: LowGrade) -> float:
    return float(nominal_low(_coldest_shown(beams, continuous))) if len(beams) else np.nan


def _cracking(beams: pd.DataFrame, continuous: LowGrade, required_c: float) -> Judgement:
    if beams.empty:
        return Judgement(None, "No BBR readings on PAV residue.")
    means = _by_temperature(beams)
    met_c = _coldest_shown(beams, continuous)
    falls_short = np.isnan(met_c) or round(met_c, 1) > required_c
    failed = means[~_beams_pass(means) & ~(means.index - BEAM_OFFSET_C < required_c)]
    if falls_short and len(failed):
        limits = f"S must be at most {MOST_CREEP_STIFFNESS_MPA:g} MPa, and m at least {LEAST_M_VALUE:.3f}."
        return Judgement(False, f"Fails {_beam_text(failed.iloc[-1])} {limits}")
    if np.isfinite(continuous.continuous_c):
        found = f"The continuous low grade is {continuous.continuous_c:.1f} °C"
        if np.isfinite(continuous.delta_tc_c):
            found += f", and ΔTc is {continuous.delta_tc_c:.1f} °C"
        if falls_short:
            return Judgement(False, f"Fails the grade's {required_c:g} °C. {found}.")
        return Judgement(True, f"{found}.")
    if falls_short:
        return Judgement(None, f"The BBR was not run at the grade's {required_c + BEAM_OFFSET_C:g} °C.")
    return Judgement(True, f"Passes {_beam_text(means.loc[met_c + BEAM_OFFSET_C])} It was not taken to failure.")


def _beam_text(mean: pd.Series) -> str:
    return f"at {mean.name:g} °C: S is {mean['creep_stiffness_mpa']:.0f} MPa and m is {mean['m_value']:.3f}."
