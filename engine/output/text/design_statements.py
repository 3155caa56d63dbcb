"""Designs and gradations as sentences."""

import numpy as np
import pandas as pd

from ...asphalt.bailey import Packing
from ...design.designs import Designs
from ...design.search.reasons import at_load
from ...design.search.space import vma_margin
from ...glossary import COST, MODULUS, quantity, sieve_name
from ...units import System
from .statements import counted

_MUCH_RAP = 30  # % of the binder


def designs_text(found: Designs, system: System) -> str:
    brief, modulus, values = found.brief, quantity(MODULUS), found.table["predicted_mpa"]
    if failing := found.checks.loc[~found.checks["passed"].fillna(True), "mix_id"].nunique():
        fail = "fails" if failing == 1 else "fail"
        return f"Of {counted(len(values), 'design')}, {failing} {fail} {brief.standard.name} as it now stands."
    first = f"{modulus.text(values.iloc[0], system)} {at_load(brief, 0, system)}"
    meets = f"that meets {brief.standard.name}"
    if brief.goal == "cheapest":
        return (
            f"The cheapest mix {meets} costs {quantity(COST).text(found.table[COST].iloc[0], system)}, and has {first}."
        )
    if brief.goal != "target":
        return f"The {brief.goal} mix {meets} has {first}."
    aim = brief.targets[0].e_star_mpa
    least, most = (modulus.text(value, system) for value in (values.min(), values.max()))
    reached = least if least == most else modulus.span(values.min(), values.max(), system)
    against = (
        f", against a target of {modulus.text(aim, system)}" if aim and modulus.text(aim, system) != reached else ""
    )
    lead = f"{counted(len(values), 'design meets', 'designs meet')} {brief.standard.name}"
    return f"{lead} with {reached} {at_load(brief, 0, system)}{against}."


def design_text(found: Designs, name: str, system: System) -> str:
    brief, row = found.brief, found.only(name).iloc[0]
    cost = f", and costs {quantity(COST).text(row[COST], system)}" if brief.has_costs else ""
    modulus = f"{quantity(MODULUS).text(row['predicted_mpa'], system)} {at_load(brief, 0, system)}"
    return f"This {sieve_name(brief.nmas_mm, system)} mix has a predicted |E*| of {modulus}{cost}."


def design_caveats(found: Designs, system: System, of_one: bool = False) -> str:
    brief, (least, most) = found.brief, found.reachable[:, 0]
    ranking = "how close they are" if brief.goal == "closest" else "cost and margin" if brief.has_costs else "margin"
    margin = f" VMA is kept {vma_margin(brief):g} above its limit." * bool(vma_margin(brief))
    replaced = found.table.filter(["binder_replacement_pct"]).to_numpy().max(initial=0)
    unused = [grade for grade in brief.binder.costs if grade not in brief.binder_grades]
    sentences = {
        f"This model can reach {quantity(MODULUS).span(least, most, system)} here.": True,
        f"Their moduli differ by less than the model can resolve, so they are ranked by {ranking}.": found.unresolved,
        f"Only {len(found.table)} of the {brief.designs} asked for differ visibly.": len(found.table) < brief.designs,
        "The stiffest mix is lean and hard, and so the likeliest to crack: test it for cracking before use.": brief.goal
        == "stiffest",
        "Nothing stiffer is offered, because no training mix was stiffer.": found.at_ceiling,
        f"RAP supplies up to {replaced:.0f}% of the binder, with no limit set. Check the blend's low grade.": replaced
        > _MUCH_RAP
        and brief.binder.max_replacement_pct == 100,
        f"{', '.join(unused)} has a cost of its own, but is not among the grades.": unused and brief.stockpiles,
        "RAP reaches this model only through the blended binder grade.": "blended_grade" in found.table
        and "rap_pct" not in found.model.predictor.inputs.names,
        "G* sin δ cannot be judged without a test on the binder's PAV residue.": found.checks["rule"][
            found.checks["passed"].isna()
        ]
        .str.contains("g_sin")
        .any(),
        "VMA is the trial batch's, and the binder content is estimated from its voids as in AASHTO R 35.": brief.trial,
        f"Gradation alone does not fix VMA, so a trial batch must confirm the volumetrics.{margin}": not brief.trial,
    }
    of_the_set = list(sentences)[:3] if of_one else []
    return " ".join(sentence for sentence, applies in sentences.items() if applies and sentence not in of_the_set)


def variability_text(found: Designs) -> str:
    """Whose figures the chance of staying within the control points rests on."""
    assumed = [pile.name for pile in found.brief.stockpiles if not pile.deviation]
    whose = "every stockpile" if len(assumed) == len(found.brief.stockpiles) else ", ".join(assumed)
    typical = f" Typical variability is assumed for {whose}." * bool(assumed)
    return f"The chance of staying within the control points comes from simulated loads.{typical}"


def packing_text(packing: Packing, system: System) -> str:
    sentences = []
    if packing.grading:
        sentences.append(
            f"{packing.grading.capitalize()}: {packing.passing:.1f}% passes the primary control sieve, "
            f"{sieve_name(packing.primary_mm, system)}, against {packing.coarse_below:g}%."
        )
    known = {name: ratio for name, ratio in packing.ratios.items() if np.isfinite(ratio[0])}
    if ratios := [f"{name} {value:.2f} ({low:.2f} to {high:.2f})" for name, (value, low, high) in known.items()]:
        sentences.append(f"Bailey ratios, with the guidance for coarse-graded mixes: {', '.join(ratios)}.")
    return " ".join(sentences)


def checks_text(checks: pd.DataFrame, standard: str) -> str:
    failed, open_rules = int((~checks["passed"]).sum()), int(checks["passed"].isna().sum())
    unjudged = f"{counted(open_rules, 'rule')} cannot be judged from what is given."
    if failed:
        return f"Fails {counted(failed, 'rule')} of {standard}." + f" {unjudged}" * bool(open_rules)
    return f"Breaks no rule of {standard}, but {unjudged}" if open_rules else f"Meets every rule of {standard}."
