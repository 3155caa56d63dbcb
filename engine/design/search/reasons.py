"""Why there is no design, in a designer's words: what conflicts, and the least that would have to give."""

import math
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from ...arrays import Floats
from ...asphalt.specifications.rounding import true_bounds
from ...asphalt.specifications.specification import Limit
from ...glossary import MODULUS, SHARE, load_text, quantity
from ...units import System
from ..brief import Brief
from ..plant import ALL_PCT
from .limits import Side, vma_margin

REGION = "the model's valid region"
OWN_REGION = "the valid region of your own model of a property"
CEILING = "the stiffest training mix"
PHYSICS = "the stiffness that its volumetrics physically allow"
SMOOTHNESS = "a smooth gradation"
ABSORPTION = "the binder that the trial batch's VMA needs"
_CLEAR = 1.0006  # as a ratio: how far inside its window the search keeps a modulus
_ROOM_AMONG_TARGETS = 1.01  # a relaxation that only one blend met would be hard to find again
_BINDING = -0.02  # room left, as an appraisal scales it, below which a limit is what holds a mix back


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def worded(side: Side | str, system: System, is_locked: bool = False) -> str:
    """A constraint as a phrase, such as "VMA at least 14.0%"."""
    if isinstance(side, str):
        return side
    declared = quantity(side.rule, system)
    name = f"the share of {declared.label}" if side.rule.startswith(SHARE) else declared.label
    relation = "fixed at" if is_locked else "at most" if side.is_most else "at least"
    return f"{name} {relation} {declared.text(side.value)}"


def _relaxed(side: Side, system: System) -> str:
    """Rounded outward, so that the figure given is enough."""
    step = 0.5 if side.rule.startswith(SHARE) else 10.0 ** -(quantity(side.rule).decimals or 0)
    steps = math.ceil(side.value / step - 1e-6) if side.is_most else math.floor(side.value / step + 1e-6)
    return worded(side._replace(value=step * steps), system)


def no_blend(conflicting: list[Side], moved: list[Side], system: System) -> str:
    """Why the stockpiles cannot meet the limits, from what `Polytope.least_relaxation` gives."""
    text = (
        f"No blend of these stockpiles can have {_listed([worded(side, system) for side in conflicting])}. "
        f"The smallest relaxation that gives one is {_listed([_relaxed(side, system) for side in moved])}."
    )
    if any(side.rule.startswith(SHARE) for side in conflicting):
        text += " Shares go in steps of 0.5%."
    return text


def no_room_for_binder(brief: Brief, limits: list[Limit], system: System) -> str:
    """That the minimum VMA breaks the maximum VFA at these air voids, whatever the aggregate. Otherwise empty."""
    least_vma = max((limit.low for limit in limits if limit.rule == "vma_pct"), default=0.0)
    most_vfa = min((limit.high for limit in limits if limit.rule == "vfa_pct"), default=100.0)
    voids_needed = least_vma * (1 - most_vfa / 100)
    if brief.trial or "vma_pct" in brief.locked or voids_needed <= brief.va_pct + 1e-9:
        return ""
    margin = vma_margin(brief)
    kept = f", which includes a margin of {margin:g}," if margin else ""
    remedy = f"Design at {math.ceil(10 * voids_needed + 0.5) / 10:g}% air voids, or change one of those limits."
    spare = math.floor(10 * (brief.va_pct / (1 - most_vfa / 100) - least_vma + margin) - 1) / 10
    if spare >= 0:
        remedy = f"Lower the VMA margin to {spare:g}."
    return (
        f"No mix with {brief.va_pct:g}% air voids can have {worded(Side('vma_pct', False, least_vma), system)}{kept} "
        f"and {worded(Side('vfa_pct', True, most_vfa), system)}. {remedy}"
    )


def no_grade(brief: Brief) -> str:
    """That none of the virgin binders can give the required grade."""
    return (
        f"No binder that is offered meets {brief.required_grade} at both ends. "
        "Add a grade that does, or a softer one to blend with RAP."
    )


def impractical(brief: Brief, key: str, enough: float) -> str:
    """That one limit on production leaves no blend, and the value of it that gives one."""
    return (
        f"No blend of these stockpiles meets {brief.standard.name} with {production_limit(key, getattr(brief, key))}. "
        f"One does with {production_limit(key, enough)}."
    )


def production_limit(key: str, value: float) -> str:
    """A value of the brief's `min_share_pct`, `max_bins` or `min_control_pct`, as a phrase."""
    if key == "max_bins":
        return "a single stockpile" if value == 1 else f"at most {value:g} stockpiles"
    if key == "min_share_pct":
        return f"a minimum share of {value:g}%" if value else "no minimum share"
    chance = f"a chance of {value:g}%" if value else "no minimum chance"
    return f"{chance} of staying within the control points"


def trial_failure(brief: Brief, system: System) -> str:
    """That the trial batch would break a limit on VMA or VFA at design voids. Otherwise empty."""
    trial = brief.trial
    if trial is None:
        return ""
    vma = trial.vma_for(brief.va_pct)
    limits = {limit.rule: limit for limit in brief.size.limits(brief.esals_million)}
    for rule, estimate in (("vma_pct", vma), ("vfa_pct", 100 * (1 - brief.va_pct / vma))):
        limit = limits.get(rule)
        if limit and not true_bounds(limit).low <= estimate <= true_bounds(limit).high:
            is_over = estimate > limit.high
            side = Side(rule, is_over, limit.high if is_over else limit.low)
            return (
                f"The trial batch had a VMA of {trial.vma_pct:g}% at {trial.va_pct:g}% air voids. By AASHTO R 35 its "
                f"{quantity(rule).label} at {brief.va_pct:g}% voids is estimated at {quantity(rule).text(estimate)}, "
                f"which fails the limit: {worded(side, system)}."
            )
    return ""


def reachable_span(low_mpa: float, high_mpa: float, system: System) -> str:
    """A range of moduli, rounded inward so that both of its ends can be asked for."""
    modulus = quantity(MODULUS)
    unit = modulus.unit(system)
    low = _to_three_figures(unit.from_internal(low_mpa * _CLEAR), math.ceil)
    high = _to_three_figures(unit.from_internal(high_mpa / _CLEAR), math.floor)
    if low >= high:
        return f"about {modulus.text(math.sqrt(low_mpa * high_mpa), system)}"
    return f"{low:,.10g} to {high:,.10g} {unit.symbol}"


def _to_three_figures(value: float, whole: Callable[[float], int]) -> float:
    step = 10.0 ** (math.floor(math.log10(value)) - 2)
    return step * whole(value / step)


def load_unseen(brief: Brief, number: int, ranges: dict[str, tuple[float, float]], system: System) -> str:
    """That a target, numbered from 0, is at a test condition beyond the `ranges` that the model was trained on."""
    temperatures = quantity("temperature_c").span(*ranges["temperature_c"], system)
    slowest, fastest = ranges["log_frequency"]
    frequencies = quantity("frequency_hz").span(10**slowest, 10**fastest)
    load = at_load(brief, number, system)
    return f"A target {load} is outside the model's valid region. It was trained on {temperatures} and {frequencies}."


def no_mix(
    brief: Brief, constraints: list[Side | str], excess: Floats, closest: Mapping[Side, float], system: System
) -> str:
    """Why no mix meets the constraints. `excess` and `closest` are the closest mix's breaches and values."""
    broken = [each for each, amount in zip(constraints, excess, strict=True) if amount > 0]
    sentences = [
        f"No {brief.nmas_mm:g} mm mix at {brief.va_pct:g}% air voids meets {brief.standard.name} and this brief.",
        f"These conflict: {_holding(constraints, excess, system)}.",
    ]
    if brief.trial and any(isinstance(each, Side) and each.rule in ("vma_pct", "vfa_pct") for each in broken):
        return (
            f"No blend within {brief.trial.max_shift_pct:g} points of the trial batch's shares is expected to meet the "
            "limits on VMA and VFA. Let the shares move further, or batch a different blend."
        )
    if moved := [each._replace(value=closest[each]) for each in broken if isinstance(each, Side)]:
        sentences.append(f"The smallest relaxation found is {_listed([_relaxed(side, system) for side in moved])}.")
    if PHYSICS in broken:
        sentences.append(
            "The model predicts more for these mixes than the Hirsch relation gives with the stiffest of binders. "
            "Use another model, or anchor this one on a test."
        )
    if REGION in broken:
        hint = "; allowing designs near the region may help" if brief.strict else ". Train one on mixes like these"
        sentences.append(f"The model was trained on mixes, binders or test conditions too unlike these{hint}.")
    return " ".join(sentences)


def _is_met_exactly(constraint: Side | str) -> bool:
    """Whether mixes sit on this limit as a matter of course, without being held back by it."""
    return isinstance(constraint, Side) and (
        constraint.value in (ALL_PCT, 100) or constraint.rule.startswith(("judged_", "smallest_share"))
    )


def _holding(constraints: list[Side | str], excess: Floats, system: System) -> str:
    pairs = zip(constraints, excess, strict=True)
    tight = [each for each, amount in pairs if amount > (0 if _is_met_exactly(each) else _BINDING)]
    locked = {
        each.rule for each in tight if isinstance(each, Side) and each._replace(is_most=not each.is_most) in tight
    }
    words = [worded(each, system, isinstance(each, Side) and each.rule in locked) for each in tight]
    return _listed(list(dict.fromkeys(words)))


def at_load(brief: Brief, number: int, system: System) -> str:
    """A target's test condition, as a phrase to follow its modulus. Targets are numbered from 0."""
    target = brief.conditions[number]
    if brief.binder.free or target.temperature_c is None or target.frequency_hz is None:
        return "with |G*| and δ free"
    voids = f", at {target.va_pct:g}% voids" if target.va_pct else ""
    return f"at {load_text(target.temperature_c, target.frequency_hz, system)}{voids}"


def out_of_reach(
    brief: Brief, spans: list[list[tuple[float, float]]], windows: Floats, closest: Floats, system: System
) -> str:
    """Why no mix meets the targets, and the nearest moduli that one could.

    `spans` has each target's reachable ranges, `windows` is (2, targets), and
    `closest` is the nearest mix's moduli, all in log10 MPa.
    """
    modulus = quantity(MODULUS)
    missed = np.array(
        [all(ends[0] > high or ends[1] < low for low, high in own) for own, ends in zip(spans, windows.T, strict=True)]
    )
    sentences = ["The target is out of reach."]
    if len(missed) > 1 and not missed.any():
        sentences = ["Each target can be met alone, but no mix meets them all."]
    relaxations = []
    for number, (own, (least, most), found) in enumerate(zip(spans, windows.T, closest, strict=True)):
        load = at_load(brief, number, system)
        if missed[number] or not missed.any():
            ranges = _listed([reachable_span(10**low, 10**high, system) for low, high in own])
            sentences.append(f"The reachable range is {ranges} {load}.")
        if not least + 1e-3 <= found <= most - 1e-3:
            # Half a unit in the third figure further out, so that rounding cannot undo it
            shown = modulus.unit(system).from_internal(10**found)
            nudge = 1 + 10 ** (math.floor(math.log10(shown)) - 2) / shown * (0.7 if found > most - 1e-3 else -0.7)
            if len(missed) > 1:
                nudge *= _ROOM_AMONG_TARGETS if nudge > 1 else 1 / _ROOM_AMONG_TARGETS
            relaxations.append(f"{modulus.text(10**found * nudge, system)} {load}")
    return " ".join([*sentences, f"The smallest relaxation found is to accept {_listed(relaxations)}."])


def held_back(constraints: list[Side | str], excess: Floats, system: System) -> str:
    """A sentence to add, on the constraints that bind the closest mix. Empty if none does."""
    holding = _holding(constraints, excess, system)
    return f" The closest mix is held by {holding}." if holding else ""
