"""From what was weighed and measured on one blend's specimens to their properties, with the slips found on the way.

A value that is stated outranks one that is worked out. A slip that makes a value impossible loses that value alone.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...asphalt import specimens, volumetrics
from ...data.findings import Finding, Severity, by_severity
from ...data.mixes import WITH_COMPACTION
from ...glossary import quantity

BULK_MASSES = ("dry_mass_g", "surface_dry_mass_g", "submerged_mass_g")
RICE_MASSES = ("rice_sample_g", "rice_flask_g", "rice_full_g")
HEIGHTS = ("height_nini_mm", "height_ndes_mm", "height_nmax_mm")
STRENGTH_OF_LOAD = {"dry_load_kn": "its_kpa", "conditioned_load_kn": "conditioned_its_kpa"}
SPECIMEN_SIZE = ("thickness_mm", "diameter_mm")
GIVE_VOIDS = frozenset({"va_pct", "gmb", *BULK_MASSES})
RAW_READINGS = (*BULK_MASSES, *RICE_MASSES, *HEIGHTS, *STRENGTH_OF_LOAD, *SPECIMEN_SIZE)

_TESTS_AT_FIELD_VOIDS = ("its_kpa", "conditioned_its_kpa", "tsr_pct", "ct_index", "rut_depth_mm")
_FIELD_VOIDS_PCT = (6.0, 8.5)  # such tests ask for 7%

# How far apart two figures may be before the user is told. These are Mixwright's own, and come from no standard.
_GRAVITY_APART = 0.005
_DENSITY_APART_PCT = 1.0
_VOIDS_APART_PCT = 1.5
_GSE_APART = 0.03


@dataclass(frozen=True)
class Reduced:
    """A row for each specimen given, with every property that follows from its readings."""

    table: pd.DataFrame
    findings: tuple[Finding, ...]


def reduce_specimens(readings: pd.DataFrame) -> Reduced:
    """The specimens of one blend, in the product's own columns. Each needs `pb_pct`."""
    sheet = _Worksheet(without_derived(readings))
    sheet.weigh_specimens()
    sheet.weigh_loose_mix()
    sheet.drop_too_dense()  # before a swapped Gmm can be shared
    sheet.share_gmm()
    sheet.drop_too_dense()
    sheet.take_back_to_ndes()
    sheet.work_out_volumes()
    sheet.read_heights()
    sheet.work_out_strengths()
    sheet.set_aside_field_voids()
    findings = [*sheet.findings, *_strays(sheet)]
    return Reduced(sheet.as_table(), by_severity(findings))


def without_derived(table: pd.DataFrame) -> pd.DataFrame:
    """Less the volumes that only repeat what the gravities give, so that a corrected gravity corrects them too."""
    volumes = [name for name in ("va_pct", "vbe_pct", "vma_pct", "vfa_pct") if name in table]
    if not volumes:
        return table
    gravities = {name: table[name].to_numpy(float) for name in volumetrics.NAMES if name in table}
    stated = {name: gravities.pop(name) for name in volumes}
    implied = volumetrics.complete(gravities, len(table))
    kept = {name: np.where(np.isclose(values, implied[name]), np.nan, values) for name, values in stated.items()}
    # Vbe and VFA follow from the other two, even where those are stated.
    if "va_pct" in stated and "vma_pct" in stated:
        follow = ~np.isnan(stated["va_pct"] + stated["vma_pct"])
        kept |= {name: np.where(follow, np.nan, kept[name]) for name in ("vbe_pct", "vfa_pct") if name in kept}
    return table.assign(**kept)


def binder_contents(pb_pct: Floats) -> Floats:
    """Each specimen's binder content, with those that differ only by floating-point error made equal."""
    return np.round(pb_pct, 3)


class _Worksheet:
    """The columns of a laboratory's worksheet, filled in from left to right."""

    def __init__(self, readings: pd.DataFrame) -> None:
        self.index = readings.index
        self.count = len(readings)
        self.texts = {name: cells.array for name, cells in readings.items() if cells.dtype.kind not in "fiu"}
        self.numbers = {name: cells.to_numpy(float) for name, cells in readings.items() if name not in self.texts}
        self.contents = binder_contents(self["pb_pct"])
        self.findings: list[Finding] = []

    def __getitem__(self, name: str) -> Floats:
        return self.numbers[name] if name in self.numbers else np.full(self.count, np.nan)

    def as_table(self) -> pd.DataFrame:
        known = {name: values for name, values in self.numbers.items() if not np.isnan(values).all()}
        return pd.DataFrame(self.texts | known | {"pb_pct": self.contents}, self.index)

    def fill(self, name: str, values: Floats | float) -> None:
        self.numbers[name] = np.where(np.isnan(self[name]), values, self[name])

    def clear(self, where: Mask, *names: str) -> None:
        for name in names:
            self.numbers[name] = np.where(where, np.nan, self[name])

    def named(self, where: Mask) -> str:
        """Such as "Specimens 3 and 4". One with no name goes by its row."""
        given = self.texts.get("specimen_id", [None] * self.count)
        rows = np.flatnonzero(where)
        *others, last = (str(row + 1) if pd.isna(given[row]) or not given[row] else str(given[row]) for row in rows)
        who = f"Specimens {', '.join(others)} and {last}" if others else f"Specimen {last}"
        contents = np.unique(self.contents[rows])
        return f"{who}, at {contents[0]:g}% binder" if len(contents) == 1 and contents[0] > 0 else who

    def report(self, severity: Severity, kind: str, column: str, where: Mask, message: str) -> None:
        if where.any():
            self.findings.append(
                Finding(severity, kind, f"{self.named(where)}: {message}", column, np.flatnonzero(where))
            )

    def weigh_specimens(self) -> None:
        dry, surface_dry, submerged = self._all_or_none("gmb", BULK_MASSES, "the dry, surface-dry and submerged masses")
        is_out_of_order = (surface_dry < dry) | (submerged >= dry)
        message = (
            "the submerged mass must be the least and the surface-dry mass the greatest. "
            "Two of them may be swapped, so they give no Gmb."
        )
        self.report("error", "Swapped masses", "gmb", is_out_of_order, message)
        dry = np.where(is_out_of_order, np.nan, dry)
        self._take_gravity("gmb", np.asarray(specimens.bulk_gravity(dry, surface_dry, submerged)))
        absorbed = np.asarray(specimens.water_absorbed(dry, surface_dry, submerged))
        self.fill("water_absorbed_pct", absorbed)
        message = (
            f"more than {specimens.MOST_ABSORPTION_PCT:g}% of water by volume was absorbed, above which AASHTO T 166 "
            "does not serve (limit unconfirmed). The true air voids are likely higher. Seal and weigh again."
        )
        self.report("warning", "Absorption", "gmb", absorbed > specimens.MOST_ABSORPTION_PCT + 1e-9, message)

    def weigh_loose_mix(self) -> None:
        sample, flask, full = self._all_or_none("gmm", RICE_MASSES, "all three masses of the Rice test")
        is_out_of_order = (full <= flask) | (full >= flask + sample)
        message = (
            "the flask with water and sample must weigh more than the flask with water, by less than the sample. "
            "Two masses may be swapped, so they give no Gmm."
        )
        self.report("error", "Swapped masses", "gmm", is_out_of_order, message)
        sample = np.where(is_out_of_order, np.nan, sample)
        self._take_gravity("gmm", np.asarray(specimens.maximum_gravity(sample, flask, full)))

    def share_gmm(self) -> None:
        """Specimens take the Gmm of their binder content, or else the one that follows from the others' Gse."""
        of_content = pd.Series(self["gmm"]).groupby(self.contents, dropna=False).transform("mean")
        self.fill("gmm", of_content.to_numpy())
        known = {name: self[name] for name in ("pb_pct", "gmm", "gb")}
        gse = volumetrics.complete(known, self.count)["gse"]
        is_tested = ~np.isnan(gse)
        if not is_tested.any():
            return
        if np.ptp(gse[is_tested]) > _GSE_APART:
            message = (
                f"The Gmm values give a Gse of {np.nanmin(gse):.3f} to {np.nanmax(gse):.3f}, although one blend has "
                "one Gse. Check each Gmm and its binder content."
            )
            self.findings.append(Finding("warning", "Contradiction", message, "gmm"))
        message = "its Gmm gives a Gse below Gsb, which cannot be. Check Gmm, Gsb and the binder content."
        self.report("warning", "Contradiction", "gmm", gse < self["gsb"] - _GRAVITY_APART, message)
        lacks_gmm = np.isnan(self["gmm"]) & ~np.isnan(self["gmb"]) & np.isnan(self["va_pct"])
        self.fill("gse", np.where(lacks_gmm, np.nanmean(gse), gse))
        if lacks_gmm.any():
            contents = ", ".join(f"{content:g}" for content in np.unique(self.contents[lacks_gmm]))
            message = f"Gmm at {contents}% binder follows from the measured Gse of {np.nanmean(gse):.3f}."
            self.findings.append(Finding("note", "Worked out", message, "gmm"))

    def take_back_to_ndes(self) -> None:
        """A specimen with a height at Nmax was weighed at Nmax."""
        _, at_ndes, at_nmax = (self[name] for name in HEIGHTS)
        rises = (self[HEIGHTS[0]] < np.fmax(at_ndes, at_nmax)) | (at_ndes < at_nmax)
        message = "a specimen gets shorter as it is compacted, so its heights may be swapped. They are not used."
        self.report("error", "Swapped heights", "gmm_nini_pct", rises, message)
        self.clear(rises, *HEIGHTS)
        went_to_nmax = ~np.isnan(self["height_nmax_mm"] + self["gmb"]) & np.isnan(self["va_pct"])
        if not went_to_nmax.any():
            return
        gmm = volumetrics.complete(self.numbers, self.count)["gmm"]
        self.fill("gmm_nmax_pct", np.where(went_to_nmax, 100 * self["gmb"] / gmm, np.nan))
        self.numbers["gmb"] = np.where(went_to_nmax, self["gmb"] * at_nmax / at_ndes, self["gmb"])
        message = (
            "a height at Nmax is given, so Gmb is taken as weighed there, and is worked back to Ndes by the heights."
        )
        self.report("note", "Worked out", "gmb", went_to_nmax & ~np.isnan(at_ndes), message)

    def drop_too_dense(self) -> None:
        gmm = volumetrics.complete(self.numbers, self.count)["gmm"]
        is_too_dense = self["gmb"] >= gmm
        message = "Gmb is not below Gmm, which cannot be. They may be swapped, so neither is used."
        self.report("error", "Contradiction", "gmb", is_too_dense, message)
        self.clear(is_too_dense, "gmm", "gse", *WITH_COMPACTION)

    def work_out_volumes(self) -> None:
        self.numbers |= volumetrics.complete(self.numbers, self.count)
        has_no_binder = self["vma_pct"] <= self["va_pct"]
        message = "VMA is not above the air voids, which cannot be. Check Gsb. Its VMA is not used."
        self.report("error", "Contradiction", "vma_pct", has_no_binder, message)
        self.clear(has_no_binder, "vma_pct", "vbe_pct", "vfa_pct", "pbe_pct")
        lacks_gmm = ~np.isnan(self["gmb"]) & np.isnan(self["va_pct"])
        self.report("warning", "Missing", "gmm", lacks_gmm, "air voids need a Gmm, at this or another binder content.")

    def read_heights(self) -> None:
        by_heights = specimens.density_at_height(self["va_pct"], self["height_ndes_mm"], self["height_nini_mm"])
        is_apart = np.abs(self["gmm_nini_pct"] - by_heights) > _DENSITY_APART_PCT
        message = (
            f"the stated %Gmm at Nini is more than {_DENSITY_APART_PCT:g} point from what the heights give. "
            "The stated value is used."
        )
        self.report("warning", "Contradiction", "gmm_nini_pct", is_apart, message)
        self.fill("gmm_nini_pct", by_heights)

    def work_out_strengths(self) -> None:
        thickness, diameter = (self[name] for name in SPECIMEN_SIZE)
        for load, strength in STRENGTH_OF_LOAD.items():
            self.fill(strength, specimens.tensile_strength(self[load], thickness, diameter))
            lacks_size = ~np.isnan(self[load]) & np.isnan(self[strength])
            message = "a load gives a strength only with the specimen's thickness and diameter."
            self.report("warning", "Missing", strength, lacks_size, message)

    def set_aside_field_voids(self) -> None:
        """Specimens for TSR, cracking and rutting are compacted to 7% voids, which says nothing of the design's."""
        voids = self["va_pct"]
        is_tested = ~np.isnan([self[name] for name in _TESTS_AT_FIELD_VOIDS]).all(axis=0)
        is_plain = ~is_tested & ~np.isnan(voids + self.contents)
        if not is_plain.any():
            return
        plain = pd.Series(voids[is_plain]).groupby(self.contents[is_plain]).mean()
        usual = np.interp(self.contents, plain.index, plain, left=np.nan)
        least, most = _FIELD_VOIDS_PCT
        is_at_field_voids = is_tested & (voids >= least) & (voids <= most) & (voids > usual + _VOIDS_APART_PCT)
        message = "the air voids are those of a test specimen, so they are left out of the volumetrics."
        self.report("note", "Test specimen", "va_pct", is_at_field_voids, message)
        self.clear(is_at_field_voids, "gmm_nini_pct", *WITH_COMPACTION)

    def _all_or_none(self, gravity: str, masses: tuple[str, ...], wanted: str) -> list[Floats]:
        values = [self[name] for name in masses]
        is_given = ~np.isnan(values)
        is_partial = is_given.any(axis=0) & ~is_given.all(axis=0) & np.isnan(self[gravity])
        self.report("warning", "Missing", gravity, is_partial, f"{quantity(gravity).label} needs {wanted}.")
        return values

    def _take_gravity(self, name: str, by_masses: Floats) -> None:
        declared = quantity(name)
        is_impossible = (by_masses < declared.limits[0]) | (by_masses > declared.limits[1])
        message = f"the masses give a {declared.label} outside {declared.span(*declared.limits)}. Check them."
        self.report("error", "Impossible", name, is_impossible, message)
        by_masses = np.where(is_impossible, np.nan, by_masses)
        message = f"the stated {declared.label} is not what the masses give. The stated value is used."
        self.report("warning", "Contradiction", name, np.abs(self[name] - by_masses) > _GRAVITY_APART, message)
        self.fill(name, by_masses)


def _strays(sheet: _Worksheet) -> Iterator[Finding]:
    """Replicates whose air voids disagree. Among three or more, the one furthest from the median is named."""
    voids = sheet["va_pct"]
    for content in np.unique(sheet.contents[~np.isnan(voids + sheet.contents)]):
        alike = (sheet.contents == content) & ~np.isnan(voids)
        distances = np.where(alike, np.abs(voids - np.median(voids[alike])), 0)
        if alike.sum() == 2 and 2 * distances.max() > _VOIDS_APART_PCT:
            where = alike
            message = f"their air voids are {2 * distances.max():.1f} points apart. Both are used. Compact a third."
        elif distances.max() > _VOIDS_APART_PCT:
            where = distances == distances.max()
            message = (
                f"the air voids are {distances.max():.1f} points from the median of the replicates. "
                "They are used. Check the masses, or remove the row."
            )
        else:
            continue
        yield Finding("warning", "Stray specimen", f"{sheet.named(where)}: {message}", "va_pct", np.flatnonzero(where))
