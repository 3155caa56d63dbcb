"""Mix volumetrics. Percentages go in as 4.0, not 0.04."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Numbers

NAMES = ("va_pct", "vbe_pct", "vma_pct", "vfa_pct", "pb_pct", "pbe_pct", "gmm", "gmb", "gsb", "gse", "gb")


class Relation(NamedTuple):
    gives: str
    needs: tuple[str, ...]
    formula: Callable[..., Floats]

    def apply(self, known: Mapping[str, Floats]) -> Floats:
        with np.errstate(divide="ignore", invalid="ignore"):
            return self.formula(*(known[name] for name in self.needs))


def absorbed_binder(gb: Numbers, gse: Numbers, gsb: Numbers) -> Numbers:
    """Pba, as % of the aggregate's mass."""
    return 100 * gb * (gse - gsb) / (gse * gsb)


def _binder_content(pbe: Floats, gb: Floats, gse: Floats, gsb: Floats) -> Floats:
    pba = absorbed_binder(gb, gse, gsb)
    return (pbe + pba) / (1 + pba / 100)


def _bulk_gravity(vma: Floats, vbe: Floats, gb: Floats, gse: Floats, gsb: Floats) -> Floats:
    """Aggregate, absorbed binder and effective binder, each as mass in a unit of volume."""
    return (1 - vma / 100) * gsb * (1 + absorbed_binder(gb, gse, gsb) / 100) + vbe * gb / 100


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
    have = {name: ~np.isnan(values) for name, values in known.items()}
    anywhere = {name for name in NAMES if have[name].any()}
    everywhere = {name for name in NAMES if have[name].all()}
    while True:
        for relation in AMONG_VOLUMES + FROM_GRAVITIES + _REARRANGED:
            name = relation.gives
            if name in everywhere or not anywhere.issuperset(relation.needs):
                continue
            gaps = np.logical_and.reduce([~have[name], *(have[need] for need in relation.needs)])
            if gaps.any():
                known[name], have[name] = np.where(gaps, relation.apply(known), known[name]), have[name] | gaps
                anywhere.add(name)
                if have[name].all():
                    everywhere.add(name)
                break  # start again from the most preferred
        else:
            return known


def blend_gravity(shares: Floats, gravities: Floats) -> Floats:
    """The specific gravity of a blend, from its shares by mass along the last axis."""
    return shares.sum(axis=-1) / (shares / gravities).sum(axis=-1)


def recompacted_vbe(vbe_pct: Numbers, va_pct: Numbers, new_va_pct: Numbers) -> Floats:
    """Vbe of the same mix compacted to other air voids."""
    return np.asarray(vbe_pct * (100 - new_va_pct) / (100 - va_pct))


def binder_for(vbe_pct: Floats, known: Mapping[str, Floats]) -> Floats:
    """The binder content that gives this Vbe, at the known air voids and gravities."""
    gravities = known["gb"], known["gse"], known["gsb"]
    gmb = _bulk_gravity(known["va_pct"] + vbe_pct, vbe_pct, *gravities)
    return _binder_content(vbe_pct * known["gb"] / gmb, *gravities)
