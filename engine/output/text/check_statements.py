"""Checks against a specification, and the packing of a gradation, as sentences."""

import numpy as np
import pandas as pd

from ...asphalt.bailey import Packing
from ...asphalt.specifications.specification import METHODS, Specification
from ...asphalt.specifications.verdicts import missed_if_assumed, tally
from ...glossary import label, sieve_name
from ...units import System


def packing_text(packing: Packing, system: System) -> str:
    """Whether a gradation is coarse or fine, and its Bailey ratios."""
    sentences = []
    if packing.grading:
        sentences.append(
            f"{packing.grading.capitalize()}: {packing.passing:g}% passes the primary control sieve, "
            f"{sieve_name(packing.primary_mm, system)}, against {packing.coarse_below:g}%."
        )
    known = {name: ratio for name, ratio in packing.ratios.items() if np.isfinite(ratio[0])}
    if ratios := [f"{name} {value:.2f} ({low:.2f} to {high:.2f})" for name, (value, low, high) in known.items()]:
        grading = packing.grading or "coarse-graded"
        sentences.append(f"Bailey ratios, with the guidance for {grading} mixes: {', '.join(ratios)}.")
    return " ".join(sentences)


def tally_text(checks: pd.DataFrame) -> str:
    """The verdicts counted, such as "9 passed, 2 expected to pass, 3 not judged"."""
    return tally(checks).text


def checks_text(checks: pd.DataFrame, standard: str) -> str:
    """The headline of one mix's checks against the specification named `standard`."""
    counts = tally(checks)
    if counts.failed:
        lead = f"Fails {standard}"
    elif 0 < counts.passed == len(checks):
        lead = f"Meets every rule of {standard}"
    else:
        lead = f"Against {standard}"
    headline = f"{lead}: {tally_text(checks)}."
    if missed := [label(name) for name in checks.loc[missed_if_assumed(checks), "rule"].unique()]:
        headline += f" Outside the limits as assumed: {', '.join(missed)}."
    return headline


def specification_text(specification: Specification, esals_million: float) -> str:
    """How a specification has mixes designed at this traffic."""
    text = f"{METHODS[specification.method]} design at {specification.design_va_pct:.1f}% air voids"
    if compaction := specification.compaction_at(esals_million):
        uses_hammer = compaction.blows and (specification.method == "marshall" or not compaction.ndes)
        effort = f"{compaction.blows} blows a face" if uses_hammer else f"{compaction.ndes} gyrations"
        text += f", with {effort} for {esals_million:g} million ESALs"
    return f"{text}."


def own_columns_text(names: list[str]) -> str:
    """A slip in a name would otherwise go unnoticed, as a rule that is never judged."""
    quoted = ", ".join(f"“{name}”" for name in names)
    return f"Mixwright has no quantity named {quoted}. Such a limit is judged on your own column with that heading."
