"""Sentences about mixes in a pavement."""

import calendar
import math
from collections.abc import Callable, Sequence

from ...glossary import MODULUS, load_text, quantity
from ...pavement.comparison import Comparison, Outcome, Ranged
from ...pavement.mixes import LANE_WIDTH_M, USUAL_GMB
from ...pavement.requirement import StiffnessLimit, Verdict, lack_binder
from ...pavement.section import Section
from ...quantities.rounding import half_up, significant
from ...units import System
from .statements import listed

_WORSE = {"fatigue": "a shorter fatigue life", "rutting": "more rutting"}
_LANE_WIDTHS = {"SI": f"{LANE_WIDTH_M:.2f} m", "US": "12 ft"}
LANES = {"SI": "lane-km", "US": "lane-mile"}
DESIGNS_AS_LAID = (
    "Each is laid to the same air voids. Brackets hold the 90% interval from the moduli alone. A design's Vbe is only "
    "expected until a batch has measured it, and a point less takes about a fifth off its fatigue life."
)


def season_names(count: int, in_full: bool = False) -> list[str]:
    """Twelve seasons are the months."""
    if count == 12:
        return list((calendar.month_name if in_full else calendar.month_abbr)[1:])
    return [f"Season {number}" for number in range(1, count + 1)]


def ratio_text(ratio: float) -> str:
    """To two decimals, or to two figures for one that is large or small."""
    if ratio >= 10:
        return f"{significant(ratio, 2):,.0f}"
    if ratio < 0.1:
        return f"{significant(ratio, 2):.6f}".rstrip("0").rstrip(".")
    return f"{half_up(ratio, 2):.2f}"


def ranged_text(figure: Ranged, text_of: Callable[[float], str] = ratio_text) -> str:
    """A figure with its interval in brackets, unless that has no width."""
    if math.isnan(figure.value):
        return "–"
    value = text_of(figure.value)
    low, high = ("?" if math.isnan(end) else text_of(end) for end in figure[1:])
    if low == high == value:
        return value
    if low == "?" and high != "?":
        return f"{value} (up to {high})"
    if high == "?" and low != "?":
        return f"{value} ({low} or more)"
    return f"{value} (no interval)" if low == "?" else f"{value} ({low} to {high})"


def headline(comparison: Comparison, system: System) -> str:
    """What the first of the other mixes does against the baseline."""
    if not comparison.others:
        return f"Choose a mix to compare with {comparison.baseline.mix.name}."
    outcome = comparison.others[0]
    baseline = comparison.baseline.mix.name
    ratios = _ratios(outcome, lambda ratio: ratio_text(ratio.value))
    if not ratios:
        return f"This section gives no ratio between {outcome.mix.name} and {baseline}."
    text = f"{outcome.mix.name} has {ratios} of {baseline}."
    if not outcome.trades_thickness:
        return text
    thickness = quantity("equivalent_mm")
    needed = thickness.text(outcome.equivalent_mm.value, system)
    return f"{text} {needed} of it would last as long as {thickness.text(comparison.section.compared_mm, system)}."


def _ratios(outcome: Outcome, text_of: Callable[[Ranged], str]) -> str:
    ratios = {"the fatigue life": outcome.fatigue_ratio, "the rutting": outcome.rutting_ratio}
    return listed([f"{text_of(ratio)} times {of}" for of, ratio in ratios.items() if not math.isnan(ratio.value)])


def pin_text(comparison: Comparison) -> str:
    """The What-if mix against a pinned one."""
    baseline, outcome = comparison.outcomes
    ratios = _ratios(outcome, ranged_text)
    if not ratios:
        return f"Your pavement section gives no ratio between this mix and {baseline.mix.name}."
    voids = listed(list(dict.fromkeys(quantity("va_pct").text(each.mix.va_pct) for each in (outcome, baseline))))
    return f"In your pavement section, at as-built voids of {voids}, it has {ratios} of {baseline.mix.name}."


def table_text(comparison: Comparison, system: System) -> str:
    """How to read the table of ratios."""
    text = (
        "Brackets hold the 90% interval, from the uncertainty of the difference in modulus between the two mixes. "
        "Voids and binder are taken as given."
    )
    costed = [each for each in comparison.others if each.trades_thickness]
    if not costed:
        return text
    text += f" Cost is of the mix alone, at the thickness for the same life, in a lane {_LANE_WIDTHS[system]} wide."
    if unweighed := [each.mix.name for each in (comparison.baseline, *costed) if math.isnan(each.mix.gmb)]:
        text += f" A Gmb of {USUAL_GMB} is assumed for {listed(unweighed)}."
    return text


def load_summary(section: Section, system: System) -> str:
    """The wheel and its speed."""
    wheel = section.load
    tyres = "a single tyre"
    if wheel.spacing_mm:
        tyres = f"dual tyres {quantity('tyre_spacing_mm').text(wheel.spacing_mm, system)} apart"
    return (
        f"A wheel of {quantity('wheel_kn').text(wheel.wheel_kn, system)} on {tyres}, at "
        f"{quantity('tyre_pressure_kpa').text(wheel.pressure_kpa, system)} and "
        f"{quantity('speed_kmh').text(wheel.speed_kmh, system)}."
    )


def climate_summary(section: Section, system: System) -> str:
    """The seasons' air temperatures."""
    air = quantity("air_c")
    temperatures = listed([air.number(each, system) for each in section.air_c])
    return f"Mean air temperature by season, each with equal traffic: {temperatures} {air.unit(system).symbol}."


def limits_text(limits: Sequence[StiffnessLimit], system: System) -> str:
    """The stiffness that does no worse than the baseline."""
    if not limits:
        return "Stiffness has next to no bearing on damage in this section, so it gives no target."
    parts = [
        f"{'at least' if limit.is_minimum else 'at most'} {quantity(MODULUS).text(limit.modulus_mpa, system)} at "
        f"{load_text(limit.temperature_c, limit.frequency_hz, system)}, for {limit.distress}"
        for limit in limits
    ]
    return f"To do no worse than the baseline here, |E*| as built should be {'; and '.join(parts)}."


def verdict_text(verdict: Verdict) -> str:
    """In a few words, for a table."""
    if verdict.worse_in:
        worse = listed([_WORSE[distress] for distress in verdict.worse_in])
        return f"✗ Has {worse}" if verdict.is_resolved else f"✗ Expected to have {worse}"
    if len(verdict.unjudged) == len(_WORSE):
        return "Not judged"
    text = "✓ No worse" if verdict.is_resolved else "✓ Expected to be no worse"
    return f"{text}, but {verdict.unjudged[0]} is not judged" if verdict.unjudged else text


def designs_text(comparison: Comparison, verdicts: Sequence[Verdict]) -> str:
    """How many of the designs do as well as the mix that they were to match."""
    passing = sum(not (each.worse_in or each.unjudged) for each in verdicts)
    count = f"{passing} of the {len(verdicts)} designs"
    verb = "are" if passing > 1 else "is"
    if passing in (0, len(verdicts)):
        count = "every design" if passing else "no design"
        verb = "is"
    text = f"In your pavement, {count} {verb} expected to rut no more and last no less than"
    text += f" {comparison.baseline.mix.name}."
    if lack_binder(comparison):
        vbe = quantity("vbe_pct").text(comparison.baseline.mix.vbe_pct)
        text += f" Less effective binder than its {vbe} shortens fatigue life, whatever the stiffness."
    return text
