"""Master curves as sentences."""

import numpy as np

from ...asphalt.binders.binder import NamedBinder
from ...asphalt.binders.grades import grade_name, nominal_high
from ...asphalt.binders.rheology import DSR_HZ
from ...glossary import quantity
from ...lab.binders.binder_curve import BinderCurve
from ...lab.binders.verdicts import Verdict
from ...lab.master_curves.replicates import Contrast, contrasts
from ...lab.master_curves.tested import Tested, TestedBinder
from ...quantities.rounding import in_figures
from ...units import System
from .statements import counted


def headline(tested: Tested, system: System) -> str:
    """The fitted modulus at the tested temperature nearest the usual one, and how well the curve fits."""
    temperatures = np.unique(tested.temperatures)
    is_binder = isinstance(tested, TestedBinder)
    at = temperatures[np.abs(temperatures - (64 if is_binder else 20)).argmin()]
    modulus = quantity(tested.modulus).text(float(10 ** tested.log_modulus(at, DSR_HZ if is_binder else 10.0)), system)
    condition = f"{quantity('temperature_c').text(at, system)} and {'10 rad/s' if is_binder else '10 Hz'}"
    readings = f"{len(tested.table):,} readings on {counted(tested.specimens.nunique(), 'specimen')}"
    fit = f"{tested.method} fits its {readings} with a log RMSE of {tested.rmse:.3f}."
    return f"{tested.name} is {modulus} at {condition}. {fit}"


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


def stand_in_text(binder: NamedBinder) -> str:
    """For a grade that takes another's default viscosity."""
    return f"{binder.name} has no default viscosity, so {binder.stand_in} stands in (unconfirmed)."


def grade_text(described: BinderCurve) -> str:
    """The high grade, as surely as it is known."""
    high, least, most = described.high_c
    if described.verdict:
        return verdict_text(described.verdict, high if least == most else np.nan)
    if described.binder.stand_in:
        return f"{stand_in_text(described.binder)} That meets the RTFO limit up to about {high:.0f} °C."
    if not described.binder.source:
        return f"{described.binder.name}, by its default viscosity, meets the RTFO limit up to about {high:.0f} °C."
    if np.isnan(high):
        return "The high grade lies beyond the temperatures that a binder is graded at."
    about = f"about {high:.0f} °C ({least:.0f} to {most:.0f})"
    return f"The continuous high grade is {about}, so it is likely a PG {nominal_high(high):g}."


def verdict_text(verdict: Verdict, continuous_high_c: float = np.nan) -> str:
    """Why a binder fails M 320, or else the grade that its readings show."""
    if verdict.failures:
        return " ".join(verdict.failures)
    sentences = []
    if np.isfinite(verdict.high_c + verdict.low_c):
        sentences.append(f"These readings meet {grade_name(verdict.high_c, verdict.low_c)}.")
    elif np.isfinite(verdict.high_c):
        sentences.append(f"These readings meet PG {verdict.high_c:g}.")
    elif np.isfinite(verdict.low_c):
        sentences.append(f"These readings meet a low grade of {verdict.low_c:g} °C.")
    if np.isfinite(continuous_high_c):
        sentences.append(f"The continuous high grade is {continuous_high_c:.1f} °C.")
    if np.isfinite(verdict.beams.continuous_c):
        sentences.append(verdict.cracking.reason)
    return " ".join(sentences) or "These readings show no grade."


def judgement_texts(verdict: Verdict | None) -> list[str]:
    """Each of M 320's tests, with a sign of how it went."""
    if verdict is None:
        return ["G* sin δ cannot be judged without readings on PAV residue, which is stiffer than this curve."]
    signs = {True: "✓", False: "✗", None: "?"}
    return [f"{signs[each.passes]} {each.reason}" for each in verdict.judgements]


def line_text(described: BinderCurve) -> str:
    """Its viscosity line, and what that is known from."""
    binder = described.binder
    origin = f", from {binder.source}" if binder.curve else ""
    return f"A is {binder.a:.3f} and VTS is {binder.vts:.3f}{origin}."


def glover_rowe_text(described: BinderCurve) -> str:
    """The Glover-Rowe parameter, or what it needs."""
    if described.glover_rowe_kpa is None:
        return "Glover-Rowe needs a sweep that reaches 15 °C and 0.005 rad/s."
    return f"Glover-Rowe, at 15 °C and 0.005 rad/s and as tested, is {in_figures(described.glover_rowe_kpa, 3)} kPa."
