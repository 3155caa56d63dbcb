"""Mix volumetrics, as in the Asphalt Institute's MS-2, Asphalt Mix Design Methods.

Percentages go in as 4.0, not 0.04. Specific gravities have no unit.

    va, vbe, vma    air voids, effective binder and voids in the mineral aggregate, in % of the mix's volume
    vfa             voids filled with asphalt, in % of the VMA
    pb, pbe         total and effective binder, in % of the mix's mass
    pba             absorbed binder, in % of the aggregate's mass
    gmm, gmb        the mix's maximum and bulk specific gravities
    gsb, gse, gb    the aggregate's bulk and effective specific gravities, and the binder's
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Mask, Numbers

NAMES = ("va_pct", "vbe_pct", "vma_pct", "vfa_pct", "pb_pct", "pbe_pct", "gmm", "gmb", "gsb", "gse", "gb")


class Relation(NamedTuple):
    """A formula that gives one quantity from others, which it takes in the order of `needs`."""

    gives: str
    needs: tuple[str, ...]
    formula: Callable[..., Floats]

    def apply(self, known: Mapping[str, Floats]) -> Floats:
        """The formula's value for each mix. Impossible inputs give NaN or infinity, with no warning."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.formula(*(known[name] for name in self.needs))


# A typical aggregate and binder. Absorbed binder makes Gse this much higher than Gsb.
_USUAL_GSB = 2.65
_USUAL_GAIN = 0.05
USUAL_GB = 1.03


def absorbed_binder(gb: Numbers, gse: Numbers, gsb: Numbers) -> Numbers:
    """Pba, as % of the aggregate's mass."""
    return 100 * gb * (gse - gsb) / (gse * gsb)


def _binder_content(pbe: Floats, gb: Floats, gse: Floats, gsb: Floats) -> Floats:
    """Pb, from Pbe = Pb - Pba (100 - Pb) / 100."""
    pba = absorbed_binder(gb, gse, gsb)
    return (pbe + pba) / (1 + pba / 100)


def _bulk_gravity(vma: Floats, vbe: Floats, gb: Floats, gse: Floats, gsb: Floats) -> Floats:
    """Gmb, as the sum of the masses in a unit of volume."""
    aggregate = (1 - vma / 100) * gsb
    with_absorbed_binder = aggregate * (1 + absorbed_binder(gb, gse, gsb) / 100)
    effective_binder = vbe * gb / 100
    return with_absorbed_binder + effective_binder


# Each list is in order of preference. Stated volumes outrank what the gravities imply.
AMONG_VOLUMES = (
    Relation("vbe_pct", ("vma_pct", "va_pct"), lambda vma, va: vma - va),
    Relation("vma_pct", ("va_pct", "vbe_pct"), lambda va, vbe: va + vbe),
    Relation("va_pct", ("vma_pct", "vbe_pct"), lambda vma, vbe: vma - vbe),
    Relation("vfa_pct", ("vbe_pct", "vma_pct"), lambda vbe, vma: 100 * vbe / vma),
    Relation("vma_pct", ("va_pct", "vfa_pct"), lambda va, vfa: va / (1 - vfa / 100)),
    Relation("vma_pct", ("vbe_pct", "vfa_pct"), lambda vbe, vfa: 100 * vbe / vfa),
    Relation("vbe_pct", ("vma_pct", "vfa_pct"), lambda vma, vfa: vma * vfa / 100),
)
FROM_GRAVITIES = (
    Relation("va_pct", ("gmb", "gmm"), lambda gmb, gmm: 100 * (1 - gmb / gmm)),
    Relation("vma_pct", ("gmb", "pb_pct", "gsb"), lambda gmb, pb, gsb: 100 - gmb * (100 - pb) / gsb),
    Relation("vbe_pct", ("pbe_pct", "gmb", "gb"), lambda pbe, gmb, gb: pbe * gmb / gb),
    Relation("gmm", ("pb_pct", "gse", "gb"), lambda pb, gse, gb: 100 / ((100 - pb) / gse + pb / gb)),
)
_REARRANGED = (
    Relation("gmb", ("gmm", "va_pct"), lambda gmm, va: gmm * (1 - va / 100)),
    Relation("gmm", ("gmb", "va_pct"), lambda gmb, va: gmb / (1 - va / 100)),
    Relation("gse", ("pb_pct", "gmm", "gb"), lambda pb, gmm, gb: (100 - pb) / (100 / gmm - pb / gb)),
    Relation("pbe_pct", ("vbe_pct", "gb", "gmb"), lambda vbe, gb, gmb: vbe * gb / gmb),
    Relation("gmb", ("vma_pct", "pb_pct", "gsb"), lambda vma, pb, gsb: (100 - vma) * gsb / (100 - pb)),
    Relation(
        "pbe_pct",
        ("pb_pct", "gb", "gse", "gsb"),
        lambda pb, gb, gse, gsb: pb - absorbed_binder(gb, gse, gsb) * (100 - pb) / 100,
    ),
    Relation("pb_pct", ("pbe_pct", "gb", "gse", "gsb"), _binder_content),
    Relation("gmb", ("vma_pct", "vbe_pct", "gb", "gse", "gsb"), _bulk_gravity),
)


def complete(given: Mapping[str, Floats], count: int) -> dict[str, Floats]:
    """Every volumetric quantity of `count` mixes: what is given, what follows from it, and NaN for the rest."""
    known = {name: given[name] if name in given else np.full(count, np.nan) for name in NAMES}
    # Kept apart from the values, so that a formula that gives NaN is not tried again for ever.
    is_missing = {name: np.isnan(values) for name, values in known.items()}
    while step := _next_step(is_missing):
        relation, rows = step
        name = relation.gives
        known[name] = np.where(rows, relation.apply(known), known[name])
        is_missing[name] = is_missing[name] & ~rows
    return known


def _next_step(is_missing: Mapping[str, Mask]) -> tuple[Relation, Mask] | None:
    """The most preferred relation that can fill a gap, with the mixes in which it can."""
    # A search completes its mixes in every generation, so most relations are ruled out by name alone.
    gap_counts = {name: np.count_nonzero(missing) for name, missing in is_missing.items()}
    available = {name for name, gaps in gap_counts.items() if gaps < len(is_missing[name])}
    for relation in AMONG_VOLUMES + FROM_GRAVITIES + _REARRANGED:
        if not gap_counts[relation.gives] or not available.issuperset(relation.needs):
            continue
        rows = is_missing[relation.gives]
        for need in relation.needs:
            rows = rows & ~is_missing[need]
        if rows.any():
            return relation, rows
    return None


def blend_gravity(shares: Floats, gravities: Floats) -> Floats:
    """The specific gravity of a blend, from its shares by mass along the last axis."""
    return shares.sum(axis=-1) / (shares / gravities).sum(axis=-1)


def recompacted_vbe(vbe_pct: Numbers, va_pct: Numbers, new_va_pct: Numbers) -> Floats:
    """Vbe, in %, of the same mix compacted to other air voids. Binder and aggregate keep their proportions."""
    return np.asarray(vbe_pct * (100 - new_va_pct) / (100 - va_pct))


def binder_for(vbe_pct: Floats, known: Mapping[str, Floats]) -> Floats:
    """Pb, in % of the mix's mass, that gives this Vbe. `known` holds va_pct, gb, gse and gsb."""
    gb, gse, gsb = known["gb"], known["gse"], known["gsb"]
    vma = known["va_pct"] + vbe_pct
    gmb = _bulk_gravity(vma, vbe_pct, gb, gse, gsb)
    pbe = vbe_pct * gb / gmb
    return _binder_content(pbe, gb, gse, gsb)


def likely_vma(known: Mapping[str, Floats]) -> Floats:
    """VMA in %. Where it does not follow from what is known, typical gravities stand in for those that are not."""
    vma = known["vma_pct"]
    if not np.isnan(vma).any():
        return vma
    usual_gsb = np.where(np.isnan(known["gse"]), _USUAL_GSB, known["gse"] - _USUAL_GAIN)
    gsb = np.where(np.isnan(known["gsb"]), usual_gsb, known["gsb"])
    gravities = {
        "gsb": gsb,
        "gse": np.where(np.isnan(known["gse"]), gsb + _USUAL_GAIN, known["gse"]),
        "gb": np.where(np.isnan(known["gb"]), USUAL_GB, known["gb"]),
    }
    assumed = complete(gravities | {name: known[name] for name in ("va_pct", "pb_pct")}, len(vma))
    return np.where(np.isnan(vma), assumed["vma_pct"], vma)
