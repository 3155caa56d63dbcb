"""Checks against a specification, and the packing of a gradation, as sentences."""

import numpy as np
import pandas as pd

from ...asphalt.bailey import Packing
from ...glossary import sieve_name
from ...units import System
from .statements import counted


def packing_text(packing: Packing, system: System) -> str:
    """Whether a gradation is coarse or fine, and its Bailey ratios."""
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
    """How many of one mix's checks failed, and how many could not be made."""
    failed = int((~checks["passed"]).sum())
    unjudged = int(checks["passed"].isna().sum())
    failures = f"Fails {counted(failed, 'rule')} of {standard}."
    gaps = f"{counted(unjudged, 'rule')} cannot be judged from what is given."
    if failed and unjudged:
        return f"{failures} {gaps}"
    if failed:
        return failures
    if unjudged:
        return f"Breaks no rule of {standard}, but {gaps}"
    return f"Meets every rule of {standard}."
