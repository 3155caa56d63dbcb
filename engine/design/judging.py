"""A blend's checks: the specification's rules, and the limits that the brief sets on its binder."""

import pandas as pd

from ..asphalt.binders.recycling import NO_CHANGE_OF_GRADE_PCT
from ..asphalt.mix import Cases
from ..asphalt.specifications.checks import check
from ..asphalt.specifications.specification import Limit
from ..asphalt.specifications.verdicts import BY_COMPACTION, FROM_STOCKPILES
from ..glossary import sieve_column
from .brief import Brief
from .plant import Plant
from .property_limits import with_properties

_EXCUSED = f"The virgin binder's: up to {NO_CHANGE_OF_GRADE_PCT:g}% RAP needs no change of grade (unconfirmed)"


def grade_limits(brief: Brief) -> list[Limit]:
    """The two ends of the required grade, if there is one."""
    if brief.required_c is None:
        return []
    high_c, low_c = brief.required_c
    return [Limit("judged_high_c", low=high_c), Limit("judged_low_c", high=low_c)]


def blend_checks(brief: Brief, cases: Cases) -> pd.DataFrame:
    """As `check` gives them, for mixes that `Plant` or the search has made and no laboratory has yet.

    Air voids, VMA and VFA are assumed, and so not judged, until a trial batch gives an estimate of them.
    """
    also = grade_limits(brief) if brief.stockpiles else []
    if brief.binder.max_g_sin_delta_kpa:
        fatigue = "g_sin_delta_kpa" if brief.binder.free else "pav_g_sin_delta_kpa"
        also.append(Limit(fatigue, high=brief.binder.max_g_sin_delta_kpa))
    if "binder_replacement_pct" in cases.columns and brief.binder.max_replacement_pct < 100:
        also.append(Limit("binder_replacement_pct", high=brief.binder.max_replacement_pct))
    of_the_standard = [limit[:3] for limit in brief.size.limits(brief.esals_million)]
    also += [each.limit for each in brief.properties if each.is_set and each.limit[:3] not in of_the_standard]
    cases = with_properties(brief.properties, cases)
    estimated = [*FROM_STOCKPILES, *(each.name for each in brief.properties)]
    if brief.stockpiles:
        plant = Plant(brief)
        estimated += map(sieve_column, plant.estimated_mm)
        estimated += ["judged_high_c", "judged_low_c"] if plant.has_rap else []
    if brief.trial:
        estimated += BY_COMPACTION
    assumed = [] if brief.trial else [*BY_COMPACTION, "gmb"]
    checks = check(cases, brief.standard.only(brief.nmas_mm), brief.esals_million, tuple(also), estimated, assumed)
    is_excused = (cases["judged_low_c"] < cases["blended_low_c"]) | (cases["judged_high_c"] > cases["blended_high_c"])
    checks.loc[checks["rule"].str.startswith("judged_") & is_excused[checks["mix"]], "note"] = _EXCUSED
    return checks
