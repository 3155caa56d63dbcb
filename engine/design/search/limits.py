"""The one list of limits that a design must meet: the specification's, and those that the brief adds."""

from typing import NamedTuple

import numpy as np

from ...asphalt.specifications.rounding import true_bounds
from ...asphalt.specifications.specification import Limit
from ...asphalt.vma_change import SAME_ANGULARITY
from ...errors import NoDesignError
from ...glossary import SHARE
from ..aggregate import PROPERTIES
from ..brief import Brief
from ..judging import grade_limits
from ..plant import ALL_PCT, Plant

STEP = 0.5  # of a share
_FINE_STEP = 0.1  # where the user has locked a share between two of those steps
_LOCK_ALLOWANCES = {"pb_pct": 0.05, "vma_pct": 0.15}  # and half a point on a sieve
_VBE_SPAN = (5.0, 20.0)  # in %, where nothing else limits it

# The limit on VFA lets every size hold the same volume of binder, which is far too rich for a base mix.
# These two figures are this project's choices.
_BASE_MM = 25.0
_MOST_SPARE_VMA = 2.0  # points above the least that a base mix may have


class Side(NamedTuple):
    """One side of a limit."""

    rule: str
    is_most: bool
    value: float


def sides_of(limits: list[Limit]) -> list[Side]:
    """The sides of these limits that can be broken: no share, and no % passing, is below 0 or above 100."""
    least = [Side(limit.rule, False, limit.low) for limit in limits if limit.low not in (0, -np.inf)]
    most = [Side(limit.rule, True, limit.high) for limit in limits if limit.high != np.inf]
    return least + [side for side in most if not (side.value == 100 and _is_part_of_a_whole(side.rule))]


def limits_of(brief: Brief, plant: Plant | None) -> list[Limit]:
    """Every limit on the brief's mixes. The search passes over those on a quantity that it cannot work out.

    Values are held to their limits before any rounding, so that no design passes only by being rounded.
    """
    limits = _of_specification(brief, plant)
    for name, value in brief.locked.items():
        allowance = _LOCK_ALLOWANCES.get(name, 0.5) + (0 if plant else 0.1)
        limits.append(Limit(name, value - allowance, value + allowance))
    limits += _against_richness(brief, limits)
    if brief.binder.free and brief.binder.max_g_sin_delta_kpa:
        limits.append(Limit("g_sin_delta_kpa", high=brief.binder.max_g_sin_delta_kpa))
    if plant:
        limits += _against_rounder_sand(brief, plant, limits)
        limits += [*share_limits(brief), *_of_production(brief, plant), *grade_limits(brief)]
    return limits


def vma_margin(brief: Brief) -> float:
    """Seeking the cheapest or the stiffest blend would assume the least VMA for it, unless a batch has measured it."""
    seeks_leanness = brief.goal in ("cheapest", "stiffest", "trials")
    return brief.vma_margin if brief.stockpiles and seeks_leanness and not brief.trial else 0.0


def share_step(brief: Brief) -> float:
    """The step, in %, in which shares are batched."""
    locked = [pile.min_pct for pile in brief.stockpiles if pile.min_pct == pile.max_pct]
    return _FINE_STEP if any(share % STEP for share in locked) else STEP


def share_limits(brief: Brief) -> list[Limit]:
    """Each stockpile's minimum and maximum share as it can be batched, near the trial batch's if there is one."""
    step = share_step(brief)
    limits = []
    for pile in brief.stockpiles:
        low = pile.min_pct
        high = pile.max_pct
        if trial := brief.trial:
            tried = trial.shares.get(pile.name, 0.0)
            low = max(low, tried - trial.max_shift_pct)
            high = min(high, tried + trial.max_shift_pct)
        low = round(step * np.ceil(low / step - 1e-9), 1)
        high = round(step * np.floor(high / step + 1e-9), 1)
        limits.append(Limit(SHARE + pile.name, low, high))
    return limits


def vbe_span(limits: list[Limit], va_pct: float) -> tuple[float, float]:
    """At fixed air voids, the limits on VMA and VFA are limits on Vbe. Where they conflict, it spans the gap."""
    as_vbe = {
        "vbe_pct": lambda vbe: vbe,
        "vma_pct": lambda vma: vma - va_pct,
        "vfa_pct": lambda vfa: va_pct * np.clip(vfa, 0, 99) / (100 - np.clip(vfa, 0, 99)),
    }
    spans = [_VBE_SPAN]
    spans += [as_vbe[each.rule](np.array([each.low, each.high])) for each in limits if each.rule in as_vbe]
    least = max(low for low, _ in spans)
    most = min(high for _, high in spans)
    return min(least, most), max(least, most)


def _is_part_of_a_whole(rule: str) -> bool:
    return rule.startswith((SHARE, "passing_")) or rule.endswith("_pct")


def _of_specification(brief: Brief, plant: Plant | None) -> list[Limit]:
    limits = []
    for limit in dict.fromkeys([*brief.size.limits(brief.esals_million), *brief.control_points.values()]):
        if limit.rule == "va_pct":
            if not limit.low <= brief.va_pct <= limit.high:
                raise NoDesignError(
                    f"No mix with {brief.va_pct:g}% air voids meets {brief.standard.name}, which designs this size at "
                    f"{limit.low:g} to {limit.high:g}%. For a modulus at in-place voids, set them on the target."
                )
        elif limit.rule in ("vma_pct", "vfa_pct") and brief.trial:  # a batch's estimate is judged as it is reported
            limits.append(true_bounds(limit))
        elif limit.rule == "vma_pct":
            limits.append(limit._replace(low=min(limit.low + vma_margin(brief), limit.high)))
        elif plant and limit.low == 100 and _is_part_of_a_whole(limit.rule):
            limits.append(limit._replace(low=ALL_PCT))
        elif plant or limit.rule not in ("rap_pct", *PROPERTIES):
            limits.append(limit)
    return limits


def _against_richness(brief: Brief, limits: list[Limit]) -> list[Limit]:
    sets_its_binder = any(limit.rule in ("pb_pct", "pbe_pct") for limit in limits) or "vma_pct" in brief.locked
    has_least_vma = any(limit.rule == "vma_pct" and limit.low > 0 for limit in limits)
    if brief.nmas_mm < _BASE_MM or brief.trial or sets_its_binder or not has_least_vma:
        return []
    least_vbe, _ = vbe_span(limits, brief.va_pct)
    return [Limit("vma_pct", high=round(brief.va_pct + least_vbe + _MOST_SPARE_VMA, 1))]


def _against_rounder_sand(brief: Brief, plant: Plant, limits: list[Limit]) -> list[Limit]:
    """A batch that lacks VMA is not mended with rounder sand, whatever the rules on gradation say."""
    trial = brief.trial
    least_vma = brief.va_pct + vbe_span(limits, brief.va_pct)[0]
    if trial is None or trial.vma_for(brief.va_pct) >= least_vma or "faa_pct" not in plant.properties:
        return []
    shares = np.array([[trial.shares.get(name, 0.0) for name in plant.names]])
    angularity = float(plant.properties["faa_pct"].of_blends(shares)[0])
    return [] if np.isnan(angularity) else [Limit("faa_pct", low=angularity - SAME_ANGULARITY)]


def _of_production(brief: Brief, plant: Plant) -> list[Limit]:
    """What makes a blend one that a plant can make."""
    limits = [Limit("smallest_share_pct", low=brief.min_share_pct), Limit("in_control_pct", low=brief.control_pct)]
    if brief.max_bins:
        limits.append(Limit("bins", high=brief.max_bins))
    if plant.has_rap:
        limits.append(Limit("binder_replacement_pct", high=min(brief.binder.max_replacement_pct, 99)))
    return limits
