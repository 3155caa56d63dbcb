"""Designs as sentences."""

from collections.abc import Iterator

import numpy as np

from ...asphalt.mix import Cases
from ...asphalt.physical_limit import physical_limit_mpa
from ...design.designs import Designs
from ...design.search.reasons import at_load
from ...design.search.space import vma_margin
from ...glossary import CONDITION, COST, MODULUS, label, quantity, sieve_name
from ...units import System
from ...what_if.other_properties import level_in
from .statements import counted, standing_text

_MUCH_RAP = 30  # % of the binder
_AT_THE_LIMIT = 0.98  # of the physical limit. A blend moves in steps, and so may stop a little short.


def designs_text(found: Designs, system: System) -> str:
    """The answer to a brief in one sentence, or how many designs fail if its specification has since changed."""
    return _answer(found, system) + _doubt(found)


def _doubt(found: Designs) -> str:
    """A model that is known to be no better than a guess must not be left to the small print."""
    standing = found.model.standing
    return " But its model does not beat the mean curve." if standing and not standing.beats_baseline else ""


def _answer(found: Designs, system: System) -> str:
    brief = found.brief
    modulus = quantity(MODULUS)
    moduli = found.table["predicted_mpa"]
    standard = brief.standard.name
    load = at_load(brief, 0, system)
    is_broken = ~found.checks["passed"].fillna(True)
    if failing := found.checks.loc[is_broken, "mix_id"].nunique():
        fail = "fails" if failing == 1 else "fail"
        return f"Of {counted(len(moduli), 'design')}, {failing} {fail} {standard} as it now stands."

    first = f"{modulus.text(moduli.iloc[0], system)} {load}"
    if brief.goal == "cheapest":
        cost = quantity(COST).text(found.table[COST].iloc[0], system)
        return f"The cheapest mix that meets {standard} costs {cost}, and has {first}."
    if brief.goal != "target":
        return f"The {brief.goal} mix that meets {standard} has {first}."

    reached = modulus.text(moduli.min(), system)
    if reached != modulus.text(moduli.max(), system):
        reached = modulus.span(moduli.min(), moduli.max(), system)
    aim = brief.targets[0].e_star_mpa
    against = ""
    if aim and modulus.text(aim, system) != reached:
        against = f", against a target of {modulus.text(aim, system)}"
    return f"{counted(len(moduli), 'design meets', 'designs meet')} {standard} with {reached} {load}{against}."


def design_text(found: Designs, name: str, system: System) -> str:
    """One design's size, modulus and cost."""
    brief = found.brief
    row = found.only(name).iloc[0]
    cost = f", and costs {quantity(COST).text(row[COST], system)}" if brief.has_costs else ""
    modulus = f"{quantity(MODULUS).text(row['predicted_mpa'], system)} {at_load(brief, 0, system)}"
    return f"This {sieve_name(brief.nmas_mm, system)} mix has a predicted |E*| of {modulus}{cost}.{_doubt(found)}"


def design_caveats(found: Designs, system: System, of_one: bool = False) -> str:
    """Every caveat that applies. `of_one` leaves out those about the designs as a set."""
    about_the_set = [] if of_one else _set_caveats(found, system)
    about_each = [*_stiffness_caveats(found), *_binder_caveats(found), *_level_caveats(found), _vma_caveat(found)]
    return " ".join([standing_text(found.model), *about_the_set, *about_each])


def _set_caveats(found: Designs, system: System) -> Iterator[str]:
    brief = found.brief
    least, most = found.reachable[:, 0]
    yield f"This model can reach {quantity(MODULUS).span(least, most, system)} here."
    if found.unresolved:
        if brief.goal == "closest":
            ranking = "how close they are"
        elif brief.has_costs:
            ranking = "cost and margin"
        else:
            ranking = "margin"
        yield f"Their moduli differ by less than the model can resolve, so they are ranked by {ranking}."
    if len(found.table) < brief.designs:
        yield f"Only {len(found.table)} of the {brief.designs} asked for differ visibly."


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


def _binder_caveats(found: Designs) -> Iterator[str]:
    brief = found.brief
    replaced = found.table.filter(["binder_replacement_pct"]).to_numpy().max(initial=0)
    if replaced > _MUCH_RAP and brief.binder.max_replacement_pct == 100:
        yield f"RAP supplies up to {replaced:.0f}% of the binder, with no limit set. Check the blend's low grade."
    unused = [grade for grade in brief.binder.costs if grade not in brief.binder_grades]
    if unused and brief.stockpiles:
        yield f"{', '.join(unused)} has a cost of its own, but is not among the grades."
    if "blended_grade" in found.table and "rap_pct" not in found.model.predictor.inputs.names:
        yield "RAP reaches this model only through the blended binder grade."
    unjudged_rules = found.checks.loc[found.checks["passed"].isna(), "rule"]
    if unjudged_rules.str.contains("g_sin").any():
        yield "G* sin δ cannot be judged without a test on the binder's PAV residue."


def _vma_caveat(found: Designs) -> str:
    if found.brief.trial:
        return "VMA is the trial batch's, and the binder content is estimated from its voids as in AASHTO R 35."
    text = "Gradation alone does not fix VMA, so a trial batch must confirm the volumetrics."
    if margin := vma_margin(found.brief):
        text += f" VMA is kept {margin:g} above its limit."
    return text


def variability_text(found: Designs) -> str:
    """Whose figures the chance of staying within the control points rests on."""
    assumed = [pile.name for pile in found.brief.stockpiles if not pile.deviation]
    whose = "every stockpile" if len(assumed) == len(found.brief.stockpiles) else ", ".join(assumed)
    typical = f" Typical variability is assumed for {whose}." if assumed else ""
    return f"The chance of staying within the control points comes from simulated loads.{typical}"
