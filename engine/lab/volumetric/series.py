"""One blend at several binder contents, and its properties at any binder content.

Between tested contents a property is read off straight lines through the means, as from a design's plots, and counts
as measured. Anything from beyond the contents at which that property was tested is an estimate, and says so.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from ...asphalt import specimens, trial_estimates, volumetrics
from ...asphalt.mix import Cases
from ...data.findings import Finding
from ...glossary import quantity, sieve_column
from .reduction import RAW_READINGS, RICE_MASSES, reduce_specimens

# In points of binder. These are Mixwright's own, and come from no standard.
_SAME_CONTENT = 0.1  # a result from this near counts as measured here, since binder is batched to 0.1
_FURTHEST_RESULT = 0.5  # one step of a series. From further off, a result says too little.
_FURTHEST_VOLUMES = 2.0  # five points of air voids, for R 35's estimate
_ROUNDING = 1e-6

_DUST = sieve_column(0.075)
_OF_THE_BLEND = ("gsb", "gse", "gb", "rap_pct")
_OF_EACH_SPECIMEN = ("water_absorbed_pct", "vca_mix_pct", "vca_dry_rodded_pct", "dust_ratio")
_GROUPS_WITH_BINDER = ("Result", "Volumetrics", "Other")
_STONE_CONTACT = ("vca_mix_pct", "vca_dry_rodded_pct", "vca_ratio")
_BY_R_35 = ("va_pct", "vma_pct", "gmm_nini_pct", "gmm_nmax_pct", "gmm", "gmb")
_WORKED_OUT = ("vbe_pct", "vfa_pct", "pbe_pct", "dust_ratio")


@dataclass(frozen=True)
class Properties:
    """A mix at one binder content, in the product's own columns and units."""

    values: dict[str, float]
    estimated: frozenset[str] = frozenset()  # the rest are measured
    notes: dict[str, str] = field(default_factory=dict)  # why a value is an estimate, or is missing

    @cached_property
    def case(self) -> Cases:
        """As one case, to judge or to predict."""
        return Cases.from_table(pd.DataFrame([self.values]))

    def get(self, name: str) -> float:
        """NaN where it is not known."""
        return self.values.get(name, np.nan)


@dataclass(frozen=True, eq=False)
class Series:
    """The specimens of one blend. A trial batch is a series of one binder content."""

    specimens: pd.DataFrame  # a row each, with everything that follows from its readings
    means: pd.DataFrame  # by binder content, rising: whatever changes with the binder
    constants: dict[str, float]  # whatever does not: sieves, gravities and properties of the aggregate
    findings: tuple[Finding, ...]

    @classmethod
    def of(cls, readings: pd.DataFrame, blend: Mapping[str, float]) -> "Series":
        """From a row for each specimen. `blend` holds what is known of them all, where a row does not say."""
        constants = constants_of(readings, blend)
        gravities: dict[str, float] = {name: constants[name] for name in ("gsb", "gb") if name in constants}
        notes = []
        if "gse" in constants and readings.filter(["gmm", "va_pct", *RICE_MASSES]).isna().all(axis=None):
            gravities["gse"] = constants["gse"]
            message = f"Gmm follows from the blend's Gse of {quantity('gse').text(constants['gse'])}."
            notes.append(Finding("note", "Worked out", message, "gmm"))
        reduced = reduce_specimens(readings.assign(**gravities))
        table = reduced.table
        if "gse" in table:
            constants["gse"] = float(table["gse"].mean())
        if "pbe_pct" in table and _DUST in constants:
            table = table.assign(dust_ratio=constants[_DUST] / table["pbe_pct"])
        table = table.assign(**_stone_contact(table, constants))
        varying = [name for name in table.select_dtypes("number") if not is_constant(name)]
        means = (
            table[varying].drop(columns=[*RAW_READINGS, "water_absorbed_pct"], errors="ignore").groupby("pb_pct").mean()
        )
        means, findings = _with_tsr(means)
        return cls(table, means, constants, (*reduced.findings, *findings, *notes))

    def tested(self, name: str) -> pd.Series:
        """A property's mean at each binder content at which it was measured."""
        return self.means[name].dropna() if name in self.means else pd.Series(dtype=float)

    def at(self, pb_pct: float) -> Properties:
        """Every property at this binder content, in % of the mix."""
        values = {"pb_pct": pb_pct}
        notes = {}
        estimates = self._by_r_35(pb_pct)
        for name in self.means.columns.difference(_WORKED_OUT, sort=False):
            value, note = _read_off(self.tested(name), pb_pct, is_exact=name in _BY_R_35 and bool(estimates))
            if note and name in estimates:
                value = estimates[name]
                note = f"Estimated by R 35 from {self._nearest_content(pb_pct):g}% binder"
            if not np.isnan(value):
                values[name] = value
            if note:
                notes[name] = note
        values = self.constants | values
        derived = _derived(values)
        if "va_pct" in notes:
            notes |= dict.fromkeys(derived, notes["va_pct"])
        values |= derived
        return Properties(values, frozenset(notes.keys() & values.keys()), notes)

    def _nearest_content(self, pb_pct: float) -> float:
        contents = self.tested("va_pct").index.to_numpy(float)
        return float(contents[np.abs(contents - pb_pct).argmin()])

    def _by_r_35(self, pb_pct: float) -> dict[str, float]:
        """The volumetrics outside the tested binder contents, from the nearest of them."""
        contents = self.tested("va_pct").index
        if contents.empty or contents[0] - _ROUNDING <= pb_pct <= contents[-1] + _ROUNDING:
            return {}
        start = self._nearest_content(pb_pct)
        batch = self.means.loc[start]
        voids = batch["va_pct"]
        new_voids = voids - (pb_pct - start) / trial_estimates.BINDER_PER_VOID
        if abs(pb_pct - start) > _FURTHEST_VOLUMES + _ROUNDING or new_voids <= 0:
            return dict.fromkeys(_BY_R_35, np.nan)
        gmm = _completed(self.constants | {"pb_pct": pb_pct})["gmm"]
        estimates = {
            "va_pct": new_voids,
            "vma_pct": trial_estimates.vma_at_design(batch.get("vma_pct", np.nan), voids, new_voids),
            "gmm": gmm,
            "gmb": gmm * (1 - new_voids / 100),
        }
        for name in ("gmm_nini_pct", "gmm_nmax_pct"):
            if not np.isnan(batch.get(name, np.nan)):
                estimates[name] = trial_estimates.density_at_design(batch[name], voids, new_voids)
        # The coarse aggregate's skeleton hardly feels the binder.
        estimates |= batch.filter(_STONE_CONTACT).dropna().to_dict()
        return {name: float(value) for name, value in estimates.items()}


def constants_of(readings: pd.DataFrame, blend: Mapping[str, float]) -> dict[str, float]:
    """What does not change with the binder content. Where the specimens' rows state it, their mean outranks `blend`."""
    stated = {
        str(name): float(cells.mean())
        for name, cells in readings.items()
        if cells.dtype.kind in "fiu" and is_constant(str(name)) and cells.notna().any()
    }
    return {**blend, **stated}


def is_constant(name: str) -> bool:
    """Whether a column describes the blend, and not a specimen."""
    if name in (*RAW_READINGS, *_OF_EACH_SPECIMEN):
        return False
    return name in _OF_THE_BLEND or quantity(name).group not in _GROUPS_WITH_BINDER


def _read_off(tested: pd.Series, pb_pct: float, is_exact: bool) -> tuple[float, str]:
    """A value and, unless it counts as measured, a note. With `is_exact`, no other binder content is near enough."""
    if tested.empty:
        return np.nan, ""
    contents = tested.index.to_numpy(float)
    means = tested.to_numpy(float)
    beyond = max(contents[0] - pb_pct, pb_pct - contents[-1])
    is_near_enough = len(contents) == 1 and beyond <= _SAME_CONTENT + _ROUNDING and not is_exact
    if beyond <= _ROUNDING or is_near_enough:
        return float(np.interp(pb_pct, contents, means)), ""
    span = f"{contents[0]:g}" if len(contents) == 1 else f"{contents[0]:g} to {contents[-1]:g}"
    note = f"Measured only at {span}% binder"
    if beyond > _FURTHEST_RESULT + _ROUNDING:
        return np.nan, note
    if len(contents) == 1:
        return float(means[0]), note
    end = slice(0, 2) if pb_pct < contents[0] else slice(-2, None)
    extended = np.polyval(np.polyfit(contents[end], means[end], 1), pb_pct)
    return float(np.clip(extended, *quantity(str(tested.name)).limits)), note


def _completed(values: Mapping[str, float]) -> dict[str, float]:
    given = {name: np.array([values[name]]) for name in volumetrics.NAMES if name in values}
    return {name: float(column[0]) for name, column in volumetrics.complete(given, 1).items()}


def _derived(values: Mapping[str, float]) -> dict[str, float]:
    """What follows from the rest is worked out here and not read off, so that the figures agree with each other."""
    derived = {name: value for name, value in _completed(values).items() if name in _WORKED_OUT}
    by_gravities = _completed({name: values[name] for name in ("pb_pct", "gb", "gse", "gsb") if name in values})
    if not np.isnan(by_gravities["pbe_pct"]):
        derived["pbe_pct"] = by_gravities["pbe_pct"]
    if derived["pbe_pct"] > 0:
        derived["dust_ratio"] = values.get(_DUST, np.nan) / derived["pbe_pct"]
    return {name: value for name, value in derived.items() if not np.isnan(value)}


def _stone_contact(table: pd.DataFrame, constants: Mapping[str, float]) -> dict[str, pd.Series | float]:
    """Each specimen's voids in the coarse aggregate, where that aggregate has been dry-rodded."""
    if "gmb" not in table or not {"gca", "nmas_mm"} <= constants.keys():
        return {}
    passing = constants.get(sieve_column(specimens.break_sieve(constants["nmas_mm"])), np.nan)
    coarse_pct = (100 - passing) * (1 - table["pb_pct"] / 100)
    of_mix = specimens.vca_of_mix(table["gmb"], coarse_pct, constants["gca"])
    rodded = specimens.vca_dry_rodded(constants.get("dry_rodded_kg_m3", np.nan), constants["gca"])
    return {"vca_mix_pct": of_mix, "vca_dry_rodded_pct": rodded, "vca_ratio": of_mix / rodded}


def _with_tsr(means: pd.DataFrame) -> tuple[pd.DataFrame, list[Finding]]:
    """TSR is the mean conditioned strength over the mean dry one, at one binder content (AASHTO T 283)."""
    if "conditioned_its_kpa" not in means:
        return means, []
    dry, conditioned, stated = means.reindex(columns=["its_kpa", "conditioned_its_kpa", "tsr_pct"]).to_numpy(float).T
    tsr = np.where(np.isnan(stated), 100 * conditioned / dry, stated)
    findings = [
        Finding("warning", "Missing", f"TSR at {content:g}% binder needs dry strengths at that content too.", "tsr_pct")
        for content in means.index[~np.isnan(conditioned) & np.isnan(tsr)]
    ]
    return means.assign(tsr_pct=tsr), findings
