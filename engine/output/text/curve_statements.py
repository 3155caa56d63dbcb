"""Master curves as sentences."""

import numpy as np

from ...asphalt.binders.grades import nominal_high
from ...asphalt.binders.rheology import DSR_HZ
from ...glossary import quantity
from ...lab.binders.binder_curve import BinderCurve
from ...lab.binders.verdicts import fatigue_verdict
from ...lab.master_curves.replicates import Contrast, contrasts
from ...lab.master_curves.tested import Tested, TestedBinder
from ...units import System
from .statements import counted


def headline(tested: Tested, system: System) -> str:
    """The fitted modulus at the tested temperature nearest the usual one, and how well the curve fits."""
    temperatures = np.unique(tested.temperatures)
    is_binder = isinstance(tested, TestedBinder)
    at = temperatures[np.abs(temperatures - (64 if is_binder else 20)).argmin()]
    modulus = quantity(tested.modulus).text(float(10 ** tested.log_modulus(at, DSR_HZ if is_binder else 10.0)), system)
    load = f"{quantity('temperature_c').text(at, system)} and {'10 rad/s' if is_binder else '10 Hz'}"
    readings = f"{len(tested.table):,} readings on {counted(tested.specimens.nunique(), 'specimen')}"
    return f"{tested.name} is {modulus} at {load}. {tested.method} fits its {readings} within {tested.rmse:.3f} in log."


def contrast_text(first: Tested, other: Tested, system: System) -> str:
    """How two materials differ at each temperature, and whether their replicates bear that out."""
    found = contrasts(first, other)
    if not found:
        return f"{other.name} and {first.name} were not tested at like temperatures, so they cannot be compared."

    def listed(chosen: list[Contrast]) -> str:
        return ", ".join(
            f"{abs(100 * (each.ratio - 1)):.0f}% {'stiffer' if each.ratio > 1 else 'softer'} at "
            f"{quantity('temperature_c').text(each.temperature_c, system)}"
            for each in chosen
        )

    lead = f"Against {first.name}, {other.name} is"
    if all(np.isnan(each.least) for each in found):
        return f"{lead} {listed(found)}. With no replicates, this cannot be told from the scatter of the test."
    real = [each for each in found if each.is_real]
    within = [each for each in found if each.is_within_scatter]
    unsettled = [each for each in found if not each.is_real and not each.is_within_scatter]
    sentences = []
    if real:
        sentences.append(f"{lead} {listed(real)}, which is more than the replicates differ.")
    if unsettled:
        subject = "It is" if sentences else lead
        sentences.append(f"{subject} {listed(unsettled)}, but the replicates are too few to tell whether that is real.")
    if not sentences:
        return f"{lead} {listed(found)}. That is no more than the replicates differ."
    if within:
        sentences.append("Elsewhere it is within their scatter.")
    return " ".join(sentences)


def grade_text(described: BinderCurve) -> str:
    """The high grade, as surely as it is known."""
    high, least, most = described.high_c
    if stand_in := described.binder.stand_in:
        return (
            f"{described.binder.name} has no default viscosity, so {stand_in} stands in (unconfirmed). "
            f"That meets the RTFO limit up to about {high:.0f} °C."
        )
    if not described.binder.source:
        return f"{described.binder.name}, by its default viscosity, meets the RTFO limit up to about {high:.0f} °C."
    if np.isnan(high):
        return "The high grade lies beyond the temperatures that a binder is graded at."
    if least == most:
        return f"The continuous high grade is {high:.1f} °C, which makes it a PG {nominal_high(high):g}."
    about = f"about {high:.0f} °C ({least:.0f} to {most:.0f})"
    return f"The continuous high grade is {about}, so it is likely a PG {nominal_high(high):g}."


def fatigue_text(described: BinderCurve) -> str:
    """The verdict on G* sin δ after PAV."""
    verdict = fatigue_verdict(described)
    if verdict is None:
        return "G* sin δ cannot be judged without readings on PAV residue, which is stiffer than this curve."
    outcome = "passes" if verdict.passes else "fails"
    return (
        f"After PAV, G* sin δ is 5,000 kPa at {verdict.critical_c:.1f} °C, "
        f"so it {outcome} at the grade's {verdict.required_c:g} °C."
    )


def glover_rowe_text(described: BinderCurve) -> str:
    """The Glover-Rowe parameter, or what it needs."""
    if described.glover_rowe_kpa is None:
        return "Glover-Rowe needs a sweep that reaches 15 °C and 0.005 rad/s."
    return f"Glover-Rowe, at 15 °C and 0.005 rad/s, is {described.glover_rowe_kpa:,.3g} kPa."
