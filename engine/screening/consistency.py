"""Volumetrics that contradict each other."""

from functools import partial

import numpy as np
import pandas as pd

from ..arrays import Floats, Mask
from ..asphalt import volumetrics
from ..asphalt.volumetrics import Relation
from ..data.findings import Finding, flag
from ..glossary import label, quantity

# What rounding and ordinary test scatter can explain
_VOLUME_ALLOWANCE = 0.5  # percentage points
_VFA_ALLOWANCE = 2.5  # percentage points
_GRAVITY_ALLOWANCES = {"va_pct": 0.6, "vma_pct": 0.6, "vbe_pct": 0.6, "gmm": 0.02}
_LEAST_REAL_VBE = 5.0  # % of the mix's volume


def reconcile_volumetrics(table: pd.DataFrame, sound: Mask) -> list[Finding]:
    """Report contradictions in the sound rows. Binder by mass given as Vbe is moved to Pbe, where VMA settles it."""
    given = {name: np.where(sound, table.get(name, np.nan), np.nan) for name in volumetrics.NAMES}
    findings = [*_volume_given_as_mass(table, given), *_separate_mass_from_volume(table, given)]
    va, vbe, vma, vfa = (given[name] for name in ("va_pct", "vbe_pct", "vma_pct", "vfa_pct"))
    unbalanced = np.abs(vma - va - vbe) > _VOLUME_ALLOWANCE
    describe = (
        "VMA is {:g}%, but air voids of {:g}% and Vbe of {:g}% do not add up to it. Correct one, or clear it.".format
    )
    findings += flag("error", "Contradiction", "vma_pct", unbalanced, describe, vma, va, vbe)
    implied = volumetrics.complete({"va_pct": va, "vbe_pct": vbe, "vma_pct": vma}, len(table))["vfa_pct"]
    unfilled = (np.abs(implied - vfa) > _VFA_ALLOWANCE) & ~unbalanced
    describe = "VFA is {:g}%, but the other volumes give {:.1f}%. Correct one, or clear it.".format
    findings += flag("error", "Contradiction", "vfa_pct", unfilled, describe, vfa, implied)

    for relation in volumetrics.FROM_GRAVITIES:
        stated, implied = given[relation.gives], relation.apply(given)
        apart = np.abs(stated - implied) > _GRAVITY_ALLOWANCES[relation.gives]
        findings += flag(
            "warning", "Contradiction", relation.gives, apart, partial(_disagree, relation), stated, implied
        )
    for smaller, larger in (("gmb", "gmm"), ("gsb", "gse"), ("pbe_pct", "pb_pct")):
        describe = f"{label(smaller)} of {{:g}} exceeds {label(larger)} of {{:g}}, which cannot be.".format
        above = given[smaller] > given[larger] + quantity(larger).precision
        findings += flag("error", "Contradiction", smaller, above, describe, given[smaller], given[larger])
    return findings


def _disagree(relation: Relation, stated: float, implied: float) -> str:
    declared = quantity(relation.gives)
    return (
        f"{declared.label} is given as {declared.text(stated)}, but {' and '.join(map(label, relation.needs))} imply "
        f"{declared.text(implied)}. The given value is used."
    )


def _volume_given_as_mass(table: pd.DataFrame, given: dict[str, Floats]) -> list[Finding]:
    """A Pbe far above Pb in every row is the volume, which some laboratories call by that name."""
    ratios = given["pbe_pct"] / given["pb_pct"]
    if "vbe_pct" in table or np.isnan(ratios).all() or np.nanmin(ratios) < 1.3:
        return []
    table["vbe_pct"], table["pbe_pct"] = table["pbe_pct"], np.nan
    given["vbe_pct"], given["pbe_pct"] = given["pbe_pct"], given["vbe_pct"]
    message = "Pbe exceeds the binder content in every row, so it is by volume. It is used as Vbe."
    return [Finding("warning", "Volume given as mass", message, "pbe_pct")]


def _separate_mass_from_volume(table: pd.DataFrame, given: dict[str, Floats]) -> list[Finding]:
    """A mix is about 2.3 times as dense as its binder, so binder by volume is about 2.3 times binder by mass."""
    stated = given["vbe_pct"]
    by_volume = volumetrics.complete({**given, "vbe_pct": np.full(len(table), np.nan)}, len(table))["vbe_pct"]
    settled = (by_volume > 1.8 * stated) & (by_volume < 3.0 * stated)
    suspect = np.isnan(by_volume) & ((stated < _LEAST_REAL_VBE) | (stated <= given["pb_pct"]))
    moved = "{:g}% is binder by mass, not by volume. Vbe = VMA − Va = {:.1f}% is used in its place.".format
    refused = (
        "{:g}% looks like binder by mass. Vbe is by volume, about 2.3 times as much. Correct it, or give VMA.".format
    )
    findings = [
        *flag("warning", "Mass given as volume", "vbe_pct", settled, moved, stated, by_volume),
        *flag("error", "Mass given as volume", "vbe_pct", suspect, refused, stated),
    ]
    if settled.any():
        pbe = table.get("pbe_pct", np.nan)
        table["pbe_pct"] = np.where(settled & np.isnan(pbe), stated, pbe)
        table["vbe_pct"] = np.where(settled, by_volume, table["vbe_pct"])
        given["vbe_pct"] = np.where(settled, by_volume, stated)
    return findings
