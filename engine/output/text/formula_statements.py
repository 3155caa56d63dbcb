"""The job-mix formula's sentences."""

import math
from collections.abc import Iterable

import pandas as pd

from ...asphalt.specifications.specification import Compaction
from ...asphalt.specifications.verdicts import FAILED, NOT_JUDGED
from ...design.formula import PARTICULARS, Figure, Formula
from ...glossary import label, quantity, sieve_name
from ...units import System
from .check_statements import checks_text
from .statements import listed

_NEEDED = ("producer", "plant", "project")  # of the particulars


def example_text(formula: Formula) -> str:
    """Why the formula is only an example, or nothing."""
    if formula.is_simulated:
        return "EXAMPLE, not for submission. It rests on simulated results, and says nothing about any real material."
    if formula.is_illustrative:
        return "EXAMPLE, not for submission. Its stockpiles are those of the illustrative plant, not of a real one."
    return ""


def verdict_text(formula: Formula) -> str:
    """The verdicts on all the rules, counted."""
    judged = [figure for figure in formula.every_figure if figure.verdict]
    rows = [(figure.name, figure.verdict, figure.margin) for figure in judged]
    has_own_limits = any(figure.is_own_limit for figure in judged)
    standard = formula.specification + (" with the added limits" if has_own_limits else "")
    return checks_text(pd.DataFrame(rows, columns=["rule", "verdict", "margin"]), standard)


def compaction_text(compaction: Compaction, unconfirmed_mark: str) -> str:
    """The gyrations or the blows, such as "Nini 8, Ndes 100, Nmax 160"."""
    mark = unconfirmed_mark if compaction.unconfirmed else ""
    if compaction.blows:
        return f"{compaction.blows} blows a face{mark}"
    gyrations = {"Nini": compaction.nini, "Ndes": compaction.ndes, "Nmax": compaction.nmax}
    return ", ".join(f"{name} {count}" for name, count in gyrations.items() if count) + mark


def notes(formula: Formula, system: System) -> list[str]:
    """What failed, what was not judged and what was estimated, each with its reason, and then the remarks."""
    failed = formula.with_verdict(FAILED)
    unjudged = formula.with_verdict(NOT_JUDGED)
    estimates = [each for each in formula.every_figure if each.note and each not in (*failed, *unjudged)]
    groups = {"Failed": failed, "Not judged": unjudged, "Not measured": estimates}
    lines = [f"{heading}: {_with_reasons(figures, system)}." for heading, figures in groups.items() if figures]
    remarks = formula.particulars.get("remarks")
    return [*formula.cautions, *lines, *formula.disclosures, *([f"Remarks: {remarks}"] if remarks else [])]


def missing(formula: Formula, system: System) -> list[str]:
    """What an agency would still ask for, a sentence each."""
    lines = list(formula.cautions)
    if unjudged := formula.with_verdict(NOT_JUDGED):
        lines.append(f"These rules are not judged yet: {_with_reasons(unjudged, system)}.")
    if any(quantity(figure.name).group == "Aggregate" for figure in unjudged):
        lines.append(
            "Enter the aggregate's properties on Stockpiles, for every stockpile in the blend and the RAP too. "
            "A test of the whole blend goes under Trial blends, in Batches, Aggregate."
        )
    blanks = [f"the {PARTICULARS[key].lower()}" for key in _NEEDED if not formula.particulars.get(key)]
    if not formula.compaction and not formula.particulars.get("compaction"):
        blanks.append("the compaction")
    if not formula.virgin_grade:
        blanks.append("the binder's grade")
    if any(figure.name == "gb" and figure.basis == "assumed" for figure in formula.figures):
        blanks.append("the binder's Gb")
    if not all(material.source for material in formula.materials):
        blanks.append("the source of each stockpile")
    if all(math.isnan(sieve.tolerance) for sieve in formula.sieves):
        blanks.append("the tolerances on the sieves")
    if math.isnan(formula.binder_tolerance):
        blanks.append("the tolerance on the binder content")
    if blanks:
        lines.append(f"Still to be entered: {listed(blanks)}.")
    return lines


def overreach_text(formula: Formula, system: System) -> str:
    """Where the tolerances would let production pass the specification's limits, or nothing."""
    sieves = [sieve_name(sieve.opening_mm, system) for sieve in formula.sieves if sieve.reaches_past_limits]
    if not sieves:
        return ""
    return (
        f"The plant's range reaches past the specification's limits on {listed(sieves)}. Not every agency allows that."
    )


def _with_reasons(figures: Iterable[Figure], system: System) -> str:
    """Those with one reason are listed together."""
    by_reason: dict[str, list[str]] = {}
    for figure in figures:
        by_reason.setdefault(figure.note.rstrip("."), []).append(label(figure.name, system))
    groups = (
        "; ".join(names) + (f" ({reason[0].lower()}{reason[1:]})" if reason else "")
        for reason, names in by_reason.items()
    )
    return ". ".join(groups)
