"""The What-if page's results as sentences."""

from typing import Any

from ...asphalt.binders.grades import grade_name, nominal_high, nominal_low
from ...asphalt.binders.recycling import NO_CHANGE_OF_GRADE_PCT
from ...glossary import MODULUS, quantity
from ...learning.anchoring import Anchored
from ...learning.model import Model
from ...learning.strength import ONE_LABORATORY
from ...units import System
from ...what_if.difference import Difference
from ...what_if.many_mixes import Screened
from ...what_if.profiler import WATCHED_SIEVE
from ...what_if.scenario import BLENDED_RAP, Scenario
from .statements import counted


def name_text(scenario: Scenario, kept: Scenario | None) -> str:
    """The open mix's name, marked once its recipe is no longer the one that the library keeps under it."""
    if kept and kept.recipe != scenario.recipe:
        return f"{scenario.name} (edited)"
    return scenario.name


def difference_text(difference: Difference, other: str, system: System) -> str:
    """Both moduli, and the gap with its own interval, as percentages of the other mix's modulus."""
    here = quantity(MODULUS).text(difference.modulus_mpa, system)
    there = quantity(MODULUS).text(difference.other_mpa, system)
    low, high = difference.interval_pct
    if low == high == 0:
        return f"The model gives this mix the same modulus as {other}, {there}."
    gap = f"{_change(difference.change_pct)} than" if difference.change_pct else "as stiff as"
    sentences = [f"At {here}, this mix is {gap} {other} at {there}."]
    interval = f"The 90% interval of the difference is from {_change(low)} to {_change(high)}"
    sentences.append(f"{interval}." if difference.is_resolved else f"{interval}, so either may be the stiffer.")
    sentences.append("That is for the same aggregates, and binders that are typical of their grades.")
    if not difference.shares_anchor:
        sentences.append("The two do not rest on the same test results.")
    return " ".join(sentences)


def _change(pct: int) -> str:
    if pct == 0:
        return "no change"
    return f"{pct}% stiffer" if pct > 0 else f"{-pct}% softer"


def anchor_label(model: Anchored[Any]) -> str:
    """What the prediction is anchored on, in a few words."""
    parts = [counted(model.readings, "reading")] if model.readings else []
    if model.strength_kpa:
        parts.append("tensile strength")
    return f"Anchored on {' and '.join(parts)}"


def anchor_warnings(model: Model[Any], system: System) -> list[str]:
    """What to check in the measurements that a model is anchored on, if it is."""
    return model.warnings(system) if isinstance(model, Anchored) else []


def strength_caveat(model: Model[Any]) -> str:
    """Empty unless the model is anchored on a tensile strength alone. Beside measured moduli, it has little say."""
    return ONE_LABORATORY if isinstance(model, Anchored) and not model.readings else ""


def profiler_text(model: Model[Any], system: System) -> str:
    """How to read the profiler."""
    text = (
        f"{quantity(model.target).title(system)} as each input moves alone. The band is the 90% interval of the "
        "difference from the current value, so it closes there. Dotted is outside the valid region."
    )
    if model.is_modulus and WATCHED_SIEVE not in model.predictor.inputs.names:
        text += f" {quantity(WATCHED_SIEVE, system).label} is not an input of this model, so its line is flat."
    return text


def as_built_text(model: Model[Any], scenario: Scenario, system: System) -> str:
    """The mix's modulus at the voids that it has in the road."""
    as_built = scenario.as_built
    voids = quantity("va_pct").text(as_built.values["va_pct"])
    modulus = quantity(MODULUS).text(model.predict(as_built.case).value[0], system)
    return f"As built, at {voids} air voids, it has {modulus}."


def rap_text(scenario: Scenario) -> str:
    """What the RAP does to the binder's grade, by the blending chart."""
    case = scenario.case
    high_c = case["blended_high_c"][0]
    low_c = case["blended_low_c"][0]
    grade = grade_name(float(nominal_high(high_c)), float(nominal_low(low_c)))
    text = (
        f"RAP supplies {case['binder_replacement_pct'][0]:.0f}% of the binder. By the blending chart, the blend's "
        f"grades are {high_c:.1f} and {low_c:.1f} °C, which meets {grade}."
    )
    if scenario.values[BLENDED_RAP] <= NO_CHANGE_OF_GRADE_PCT:
        text += f" AASHTO M 323 asks for no change of grade up to {NO_CHANGE_OF_GRADE_PCT:g}% RAP (unconfirmed)."
    return text


def batch_text(found: Screened) -> str:
    """How many rows of a table were predicted, and which mixes to test next."""
    lead = f"{found.table['predicted_mpa'].count():,} of {len(found.table):,} rows were predicted."
    if len(found.to_test) < 2:
        return lead
    return f"{lead} Test these next, as the least like the model's data and each other: {', '.join(found.to_test)}."
