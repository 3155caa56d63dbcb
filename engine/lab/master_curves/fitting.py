"""Finding the mixes and binders in a data set, and fitting a master curve to each."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...asphalt.binders import rheology
from ...asphalt.equations import hirsch_limit
from ...data.dataset import Dataset
from ...data.findings import Finding
from ...data.mixes import binder_rows, mix_names, nominal_temperatures
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS
from .ownership import rows_about
from .sigmoid import Method, fit_sigmoids
from .tested import Tested, TestedBinder, TestedMix

_FEWEST_LOADS = 6
_VOIDS_APART = 1.5  # specimens further apart than this were compacted to different targets
_SPECIMENS_APART = 0.13  # in log, over all their readings: well beyond what replicates do
_POOR_FIT, _SOUND_BINDER_FIT = 0.1, 0.04  # RMSE in log


@dataclass(frozen=True)
class Fitting:
    method: Method | None = None  # None: R 84 where the volumetrics allow it
    energy: float | None = None  # Ea in J/mol, to hold fixed in R 84


@dataclass(frozen=True)
class Curves:
    tested: dict[str, Tested] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def flags(self, dataset: Dataset, tested: Tested) -> list[Finding]:
        """The errors and warnings about one material, whether or not their rows are left out.

        A material with no curve has nowhere else to be shown, so whatever explains that is among every other's flags.
        """
        everything, names = list(self.tested.values()), mix_names(dataset.table)
        is_own = rows_about(tested, everything, dataset.table, names)
        is_unfitted = ~names.isin(names.loc[[each.table.index[0] for each in everything]]).to_numpy()
        for exclusion in dataset.exclusions:
            is_unfitted[exclusion.rows] = False

        def applies(finding: Finding) -> bool:
            explains_no_curve = finding.severity == "error" or finding.kind in ("Master curve", "Unmatched")
            if not len(finding.rows) or is_own[finding.rows].any():
                return True
            return explains_no_curve and bool(is_unfitted[finding.rows].any())

        return [each for each in (*dataset.findings, *self.findings) if each.severity != "note" and applies(each)]

    def beside(self, dataset: Dataset) -> pd.DataFrame:
        """The data set's rows, each with its fitted modulus."""
        columns = {each.fitted_column: np.full(len(dataset.table), np.nan) for each in self.tested.values()}
        for each in self.tested.values():
            columns[each.fitted_column][each.table.index] = each.column(each.modulus) / 10**each.residuals
        return dataset.table.assign(**columns)


def fit_curves(dataset: Dataset, fitting: Fitting = Fitting()) -> Curves:
    if fitting.energy is not None and not 5e4 <= fitting.energy <= 5e5:
        raise InputError(f"Ea is {fitting.energy:,g} J/mol. It must be from 50,000 to 500,000; 200,000 is usual.")
    table, curves = dataset.table, Curves()
    has_load = dataset.usable & table.reindex(columns=list(CONDITION)).notna().all(axis=1).to_numpy()
    is_mix, is_binder = has_load & np.isfinite(dataset.cases[MODULUS]), has_load & binder_rows(table)
    if not (is_mix | is_binder).any():
        raise InputError("A master curve needs |E*| or |G*|, each reading with its temperature and frequency.")
    for tested in _fit_mixes(dataset, _materials(dataset, is_mix, curves.findings), fitting, curves.findings):
        curves.tested[tested.name] = tested
    for binder in _fit_binders(dataset, _materials(dataset, is_binder, curves.findings)):
        for part in _apart_if_they_disagree(dataset, binder, curves.findings):
            name = f"{part.name} (binder)" if part.name in curves.tested else part.name
            curves.tested[name] = replace(part, name=name)
    if not curves.tested:
        raise InputError(curves.findings[0].message)
    for each in curves.tested.values():
        if each.rmse > _POOR_FIT:
            message = f"The readings of {each.name} scatter by {each.rmse:.2f} in log. Are they all of one material?"
            curves.findings.append(Finding("warning", "Master curve", message, rows=each.table.index.to_numpy()))
        elif (spread := np.ptp(pd.Series(each.residuals).groupby(each.specimens.array).mean())) > _SPECIMENS_APART:
            message = (
                f"One specimen of {each.name} is {100 * (10**spread - 1):.0f}% stiffer than another. Are they of "
                "one material?"
            )
            curves.findings.append(Finding("warning", "Master curve", message, rows=each.table.index.to_numpy()))
    in_file_order = sorted(curves.tested.values(), key=lambda each: each.table.index[0])
    return Curves({each.name: each for each in in_file_order}, curves.findings)


def _materials(dataset: Dataset, chosen: np.ndarray, findings: list[Finding]) -> dict[str, Ints]:
    """The rows of each material that has enough readings. Another aging or compaction is another material."""
    table = dataset.table[chosen]
    names = mix_names(table)
    if "aging" in table:
        is_mixed = table["aging"].groupby(names).transform("nunique") > 1
        names = names.mask(is_mixed & table["aging"].notna(), names + ", " + table["aging"])
    materials = {}
    for name, places in names.groupby(names, sort=False).indices.items():
        rows = np.flatnonzero(chosen)[places]
        for title, own in _by_compaction(name, rows, dataset.cases["va_pct"][rows]):
            if _spans_a_curve(dataset, own):
                materials[title] = own
            else:
                message = (
                    f"{title} has no master curve, which takes at least {_FEWEST_LOADS} loads and two temperatures."
                )
                findings.append(Finding("warning", "Master curve", message, rows=own))
    return materials


def _spans_a_curve(dataset: Dataset, rows: Ints) -> bool:
    temperatures = nominal_temperatures(dataset.cases["temperature_c"][rows])
    loads = len(set(zip(temperatures, dataset.cases["frequency_hz"][rows], strict=True)))
    return loads >= _FEWEST_LOADS and bool(np.ptp(temperatures) >= 5)


def _by_compaction(name: str, rows: Ints, voids: Floats) -> list[tuple[str, Ints]]:
    distinct = np.unique(voids)
    starts = distinct[1:][np.diff(distinct) > _VOIDS_APART]
    if not len(starts) or np.isnan(voids).any():
        return [(name, rows)]
    sets = [np.digitize(voids, starts) == number for number in range(len(starts) + 1)]
    return [(f"{name} at {voids[own].mean():.1f}% voids", rows[own]) for own in sets]


def _numbered(groups: list[Ints]) -> tuple[Ints, Ints]:
    return np.concatenate(groups), np.arange(len(groups)).repeat(list(map(len, groups)))


def _fit_mixes(
    dataset: Dataset, mixes: dict[str, Ints], fitting: Fitting, findings: list[Finding]
) -> Iterator[TestedMix]:
    cases, limits, too_stiff = dataset.cases, {}, []
    each_limit = np.asarray(hirsch_limit(cases["vma_pct"], cases["vfa_pct"]))
    for name, rows in mixes.items() if fitting.method != "R 62" else ():
        known = each_limit[rows][np.isfinite(each_limit[rows])]
        if not len(known) and (fitting.method or fitting.energy):
            raise InputError(f"R 84 needs the air voids and VMA (or Vbe) of {name}. Add them, or use R 62.")
        if len(known) and not (fitting.method or fitting.energy) and cases[MODULUS][rows].max() > known.mean():
            too_stiff.append(rows)
        elif len(known):
            limits[name] = known.mean()
    if too_stiff:
        message = "These moduli reach above the Hirsch limit, which R 84 cannot follow, so R 62 was used."
        findings.append(Finding("note", "Master curve", message, rows=np.concatenate(too_stiff)))
    for names in (list(limits), [name for name in mixes if name not in limits]):
        if names:
            rows, mix = _numbered([mixes[name] for name in names])
            temperature, frequency, modulus = cases.matrix([*CONDITION, MODULUS])[rows].T
            tops = np.array(list(limits.values())) if names[0] in limits else None
            for name, sigmoid in zip(
                names, fit_sigmoids(temperature, frequency, modulus, mix, tops, fitting.energy), strict=True
            ):
                yield TestedMix(name, dataset.table.iloc[mixes[name]], dataset.simulated, sigmoid)


def _fit_binders(dataset: Dataset, binders: dict[str, Ints]) -> list[TestedBinder]:
    if not binders:
        return []
    rows, binder = _numbered(list(binders.values()))
    readings = dataset.table.reindex(columns=[*CONDITION, SHEAR_MODULUS, TestedBinder.phase]).iloc[rows]
    temperature, frequency, modulus, phase = readings.to_numpy(float).T
    fits = rheology.fit_cam(temperature, frequency, modulus, phase, binder).T
    return [
        TestedBinder(name, dataset.table.iloc[own], dataset.simulated, fit)
        for (name, own), fit in zip(binders.items(), fits, strict=True)
    ]


def _apart_if_they_disagree(dataset: Dataset, binder: TestedBinder, findings: list[Finding]) -> list[TestedBinder]:
    """Reheating ages a binder, so its replicates can be different materials. One curve would then fit none of them."""
    rows, specimens = binder.table.index.to_numpy(), binder.specimens.groupby(binder.specimens, sort=False).indices
    worst = max(np.sqrt(np.mean(binder.residuals[own] ** 2)) for own in specimens.values())
    apart = {f"{binder.name}, {name}": rows[own] for name, own in specimens.items()}
    if worst <= _SOUND_BINDER_FIT or len(apart) == 1 or not all(_spans_a_curve(dataset, own) for own in apart.values()):
        return [binder]
    message = f"One curve misses a replicate of {binder.name} by {worst:.2f} in log, so each has its own."
    findings.append(Finding("warning", "Master curve", message, rows=rows))
    return _fit_binders(dataset, apart)
