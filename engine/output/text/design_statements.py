"""Designs as sentences."""

from collections.abc import Iterator, Mapping

import numpy as np

from ...asphalt.binders.recycling import NO_CHANGE_OF_GRADE_PCT
from ...asphalt.mix import Cases
from ...asphalt.physical_limit import physical_limit_mpa
from ...asphalt.specifications.specification import m323
from ...asphalt.specifications.verdicts import FAILED, missed_if_assumed
from ...design.brief import Brief
from ...design.designs import Designs
from ...design.rap_limits import RapRange, rap_range
from ...design.search.limits import vma_margin
from ...design.search.reasons import at_load, production_limit, reachable_span, trial_failure
from ...glossary import CONDITION, COST, MODULUS, label, quantity, sieve_name
from ...units import System
from ...what_if.other_properties import level_in
from .check_statements import tally_text
from .statements import counted, standing_text

_AT_THE_LIMIT = 0.98  # of the physical limit. A blend moves in steps, and so may stop a little short.
_NEAR_THE_DUST_LIMIT = 0.05  # about what 0.2% less binder adds to a dust ratio


def designs_text(found: Designs, system: System) -> str:
    """The answer to a brief with its verdicts counted, or how many designs fail if the limits have since changed."""
    standard = found.brief.standard.name
    checks = found.checks
    if failing := checks.loc[checks["verdict"] == FAILED, "mix_id"].nunique():
        fail = "fails" if failing == 1 else "fail"
        return f"Of {counted(len(found.table), 'design')}, {failing} {fail} {standard} as it now stands.{_doubt(found)}"
    if outside := checks.loc[missed_if_assumed(checks), "mix_id"].nunique():
        designs = counted(len(found.table), "design")
        return f"Of {designs}, {outside} would fail {standard} as it now stands, at the volumetrics assumed."
    first = found.table["mix_id"].iloc[0]
    verdicts = tally_text(checks[checks["mix_id"] == first])
    return f"{_answer(found, system)} {first} against {standard}: {verdicts}.{_shortfall(found)}{_doubt(found)}"


def _shortfall(found: Designs) -> str:
    """Designs that miss the usual chance of staying within the control points must not be left to the small print."""
    brief = found.brief
    if brief.control_pct == brief.min_control_pct:
        return ""
    chances = found.table["in_control_pct"]
    return (
        f" But no {_blend(brief)} keeps {brief.min_control_pct:g}% of truckloads within the control points: "
        f"the best here keeps {chances.max():.0f}%."
    )


def _blend(brief: Brief) -> str:
    return "blend near the trial batch" if brief.trial else "blend"


def truckloads_text(brief: Brief) -> str:
    """That truckloads are judged as they are reported, and why. Empty if they are not."""
    if not brief.rounds_truckloads:
        return ""
    text = (
        f"No {_blend(brief)} has {production_limit('min_control_pct', brief.min_control_pct)} unrounded, "
        "so truckloads are judged as agencies report them: to a whole per cent, and to 0.1 for the dust."
    )
    if brief.control_pct < brief.min_control_pct:
        text += f" Even so none reaches it, and the minimum is lowered to {brief.control_pct:g}%."
    return text


def _doubt(found: Designs) -> str:
    """A model that is known to be no better than a guess must not be left to the small print."""
    standing = found.model.standing
    return " But its model does not beat the mean curve." if standing and not standing.beats_baseline else ""


def _answer(found: Designs, system: System) -> str:
    brief = found.brief
    modulus = quantity(MODULUS)
    moduli = found.table["predicted_mpa"]
    load = at_load(brief, 0, system)
    first = f"{modulus.text(moduli.iloc[0], system)} {load}"
    if brief.goal == "cheapest":
        return f"The cheapest mix costs {quantity(COST).text(found.table[COST].iloc[0], system)}, and has {first}."
    if brief.goal == "trials":
        return trial_blends_text(found)
    if brief.goal != "target":
        return f"The {brief.goal} mix has {first}."

    reached = modulus.text(moduli.min(), system)
    if reached != modulus.text(moduli.max(), system):
        reached = modulus.span(moduli.min(), moduli.max(), system)
    aim = brief.targets[0].e_star_mpa
    against = ""
    if aim and modulus.text(aim, system) != reached:
        against = f", against a target of {modulus.text(aim, system)}"
    return f"{counted(len(moduli), 'design has', 'designs have')} {reached} {load}{against}."


def trial_blends_text(found: Designs) -> str:
    """Each trial blend's first binder content."""
    pb = quantity("trial_pb_pct")
    each = [f"{row.mix_id.lower()} at {pb.text(row.trial_pb_pct)}" for row in found.table.itertuples()]
    source = "by AASHTO R 35"
    if (found.table["trial_pb_pct"] <= found.plant.least_binder_pct).any():
        source += ", but no less than the specification's minimum"
    return f"Batch {counted(len(each), 'trial blend')}, with binder {source}: {', '.join(each)}."


def design_text(found: Designs, name: str, system: System, with_cost: bool = True) -> str:
    """One design's size, modulus and cost."""
    brief = found.brief
    row = found.only(name).iloc[0]
    cost = f", and costs {quantity(COST).text(row[COST], system)}" if brief.has_costs and with_cost else ""
    modulus = f"{quantity(MODULUS).text(row['predicted_mpa'], system)} {at_load(brief, 0, system)}"
    return f"This {sieve_name(brief.nmas_mm, system)} mix has a predicted |E*| of {modulus}{cost}.{_doubt(found)}"


def design_caveats(found: Designs, system: System, of_one: bool = False) -> str:
    """Every caveat that applies, for where they cannot each stand in their place. `of_one` leaves out the set's."""
    parts = [
        modulus_caveats(found, system, of_one),
        truckloads_text(found.brief) if of_one else set_caveats(found),
        grade_text(found),
        verdict_caveats(found),
    ]
    return " ".join(filter(None, parts))


def modulus_caveats(found: Designs, system: System, of_one: bool = False) -> str:
    """How far the predicted moduli can be trusted."""
    sentences = [standing_text(found.model)]
    least, most = found.reachable[:, 0]
    if np.isfinite(least) and not of_one:
        sentences.append(f"This model can reach {reachable_span(least, most, system)} here.")
    if not found.brief.seeks_stiffness:
        sentences.append("There is no stiffness target, so |E*| is for information and had no say in the designs.")
        if (found.table["region"] == "outside").any():
            sentences.append("Outside the model's valid region it is an extrapolation.")
    if "blended_grade" in found.table and "rap_pct" not in found.model.predictor.inputs.names:
        sentences.append("RAP reaches this model only through the blended binder grade.")
    return " ".join([*sentences, *_stiffness_caveats(found), *_level_caveats(found)])


def set_caveats(found: Designs) -> str:
    """Why the designs are in their order, and why there are fewer than were asked for. It may be empty."""
    brief = found.brief
    sentences = [truckloads_text(brief)] if brief.rounds_truckloads else []
    if found.unresolved:
        ranking = "cost and margin" if brief.has_costs else "margin"
        sentences.append(f"Their moduli differ by less than the model can resolve, so they are ranked by {ranking}.")
    if brief.goal == "trials" and len(found.table) < 3:
        sentences.append("The limits leave too little room for three trial blends that really differ.")
    elif brief.goal != "trials" and len(found.table) == 1 < brief.designs:
        sentences.append("No other design differs visibly from this one.")
    elif brief.goal != "trials" and len(found.table) < brief.designs:
        sentences.append(f"Only {len(found.table)} of the {brief.designs} asked for differ visibly.")
    if not brief.size.control_points(brief.esals_million):
        stand_in = f"the control points of {m323().name}" if m323().covers(brief.nmas_mm) else "their NMAS"
        sentences.append(f"{brief.standard.name} does not limit the gradation, so the designs keep to {stand_in}.")
    unused = [grade for grade in brief.binder.costs if grade not in brief.binder_grades]
    if unused and brief.stockpiles:
        sentences.append(f"{', '.join(unused)} has a cost of its own, but is not among the grades.")
    return " ".join(sentences)


def grade_text(found: Designs) -> str:
    """The grade that the road needs, and the RAP that each virgin binder can take. Empty for a plant with no RAP."""
    brief = found.brief
    if not (brief.required_grade and brief.stockpiles and found.plant.has_rap):
        return ""
    lead = f"The binder must meet {brief.required_grade}."
    if not brief.binder.required_grade:
        lead = (
            f"No required grade is given, so {brief.required_grade} is taken: "
            "of those offered, its low grade is the warmest."
        )
    first = found.table.iloc[0]
    shares = found.shares(first["mix_id"])
    ranges = {grade: rap_range(found.plant, grade, shares, first["pb_pct"]) for grade in brief.binder_grades}
    alike: dict[RapRange | None, list[str]] = {}
    for grade, span in ranges.items():
        alike.setdefault(span, []).append(grade)
    each = "; ".join(f"{', '.join(grades)} {_takes(span)}" for span, grades in alike.items())
    excused = ""
    if any(span and span.is_excused for span in ranges.values()):
        excused = f" Up to {NO_CHANGE_OF_GRADE_PCT:g}% RAP needs no change of grade (unconfirmed)."
    return f"{lead} At {quantity('pb_pct').text(first['pb_pct'])} binder, {each}.{excused}"


def _takes(span: RapRange | None) -> str:
    if span is None:
        return "cannot meet it"
    if span.least_pct == 0 and span.most_pct == 100:
        return "can meet it with any amount of RAP"
    amount = f"{span.least_pct:g} to" if span.least_pct else "up to"
    return f"can meet it with {amount} {span.most_pct:g}% RAP"


def limit_costs_text(found: Designs, costs: Mapping[str, float], system: System) -> str:
    """What each limit on production adds to the cheapest design, from what `limit_costs` gives."""
    price = quantity(COST)
    parts = []
    for key, cost in costs.items():
        added = price.text(cost, system) if price.rounded(cost, system) else "nothing"
        value = found.brief.control_pct if key == "min_control_pct" else getattr(found.brief, key)
        parts.append(f"{production_limit(key, value)} adds {added}")
    return f"To the cheapest mix, {'; '.join(parts)}." if parts else ""


def verdict_caveats(found: Designs) -> str:
    """What the checks rest on, and what it would take to judge the rest."""
    sentences = [_vma_caveat(found)]
    dust = found.checks[found.checks["rule"] == "dust_ratio"]
    if (dust["high"] - dust["value"] < _NEAR_THE_DUST_LIMIT).any():
        sentences.append(
            "A dust ratio this near its maximum will fail if the batch needs less binder than is expected."
        )
    unjudged = found.checks.loc[found.checks["value"].isna(), "rule"]
    if unjudged.str.contains("g_sin").any():
        sentences.append("G* sin δ cannot be judged without a test on the binder's PAV residue.")
    properties = found.plant.properties if found.brief.stockpiles else {}
    for name in unjudged[unjudged.isin(list(properties))].unique():
        untested = np.array(found.plant.names)[properties[name].needs_test]
        if len(untested):
            sentences.append(f"{label(name)} cannot be judged without a figure for {', '.join(untested)}.")
    return " ".join(sentences)


def _stiffness_caveats(found: Designs) -> Iterator[str]:
    if found.brief.goal == "stiffest":
        yield "The stiffest mix is lean and hard, and so the likeliest to crack: test it for cracking before use."
    if found.at_ceiling:
        yield "Nothing stiffer is offered, because no training mix was stiffer."
    share = _share_of_physical_limit(found)
    if share > 1.001:  # designs that an earlier release found
        yield "A modulus here is more than the mix's volumetrics physically allow. Find the designs again."
    elif share > _AT_THE_LIMIT:
        yield (
            "Nothing stiffer is offered, because the volumetrics physically allow no more, even with the stiffest of "
            "binders. The model is at its least believable here."
        )


def _share_of_physical_limit(found: Designs) -> float:
    """The highest of any design at any target."""
    at_targets = found.at_targets
    recipes = found.table.set_index("mix_id").loc[at_targets["mix_id"], ["va_pct", "vbe_pct"]]
    cases = Cases.from_table(recipes.assign(**{name: at_targets[name].to_numpy() for name in CONDITION}))
    if "in_place_va_pct" in at_targets:
        cases = cases.recompacted(at_targets["in_place_va_pct"].to_numpy(float))
    return float(np.max(at_targets["predicted_mpa"].to_numpy() / physical_limit_mpa(cases)))


def _level_caveats(found: Designs) -> Iterator[str]:
    for column, levels in found.model.region.inputs.levels.items():
        yield f"These moduli are for {label(column)} “{level_in(found.table.iloc[0].to_dict(), levels)}”."


def _vma_caveat(found: Designs) -> str:
    if found.brief.trial:
        estimate = (
            "VMA and the binder content are estimates: the trial batch's, brought to design voids by AASHTO R 35, and "
            "moved with the gradation by the Bailey method's rules of thumb (unconfirmed)."
        )
        return f"{trial_failure(found.brief, 'SI')} {estimate}".strip()
    text = "Gradation alone does not fix VMA, so a trial batch must confirm the volumetrics."
    if margin := vma_margin(found.brief):
        text += f" VMA is kept {margin:g} above its limit."
    return text


def variability_text(found: Designs) -> str:
    """Whose figures the chance of staying within the control points rests on."""
    assumed = [pile.name for pile in found.brief.stockpiles if not pile.deviation]
    whose = "every stockpile" if len(assumed) == len(found.brief.stockpiles) else ", ".join(assumed)
    typical = f" Typical variability is assumed for {whose}." if assumed else ""
    return f"The chance within the control points follows from how stockpiles vary between truckloads.{typical}"
