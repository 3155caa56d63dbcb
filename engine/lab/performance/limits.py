"""Which limits a mix's cracking and rutting results are held to."""

import math
from collections.abc import Iterable

from ...asphalt.specifications.specification import Limit
from ...glossary import QUANTITIES, sieve_opening
from ...quantities.performance import INDICES

CT_INDEX = "ct_index"
RUT_DEPTH = "rut_depth_mm"
PASSES = "passes"
INFLECTION = "sip_passes"
STRENGTH = "its_kpa"

# Virginia's least CT index, and a usual limit on the Hamburg rut in mm. Agencies change theirs yearly.
USUAL_LIMITS = (Limit(CT_INDEX, low=70.0), Limit(RUT_DEPTH, high=12.5))

Ends = tuple[float | None, float | None]  # a minimum and a maximum, either of which may be absent


def ends_of(limit: Limit) -> Ends:
    """With None for an open end."""
    return (limit.low if math.isfinite(limit.low) else None, limit.high if math.isfinite(limit.high) else None)


def limit_of(name: str, ends: Ends) -> Limit:
    """The reverse."""
    low, high = ends
    return Limit(name, -math.inf if low is None else low, math.inf if high is None else high)


def is_performance(name: str) -> bool:
    """Whether a column is a result of a performance test. A laboratory's own index, which is not declared, is one."""
    is_own_index = name not in QUANTITIES and sieve_opening(name) is None
    return is_own_index or name in (*INDICES, STRENGTH, PASSES)


def performance_limits(specified: Iterable[Limit], otherwise: Iterable[Limit] = USUAL_LIMITS) -> list[Limit]:
    """The performance rules among a specification's limits, and those of `otherwise` on which it is silent."""
    limits = {limit.rule: limit for limit in otherwise}
    limits |= {limit.rule: limit for limit in specified if is_performance(limit.rule)}
    return list(limits.values())
