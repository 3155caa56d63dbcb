"""Finding the mixes and binders in a data set, and fitting a master curve to each."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask
from ...asphalt.binders import rheology
from ...asphalt.equations import hirsch_limit
from ...data.dataset import Dataset
from ...data.findings import Finding
from ...data.mixes import binder_rows, mix_names, nominal_temperatures
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS
from ...progress import Progress, unwatched
from .ownership import rows_about
from .sigmoid import Method, fit_sigmoids
from .tested import Tested, TestedBinder, TestedMix

# These limits are Mixwright's own. "In log" means in log10 of the modulus.
_FEWEST_LOADS = 6  # distinct pairs of temperature and frequency
_LEAST_SPAN_C = 5  # from the coldest reading to the hottest
_VOIDS_APART = 1.5  # points of air voids: specimens further apart than this were compacted to different targets
_SPECIMENS_APART = 0.13  # in log, over all their readings: well beyond what replicates do
_POOR_FIT = 0.1  # RMSE in log
_SOUND_BINDER_FIT = 0.04  # RMSE in log
_AT_ONCE = 200  # materials, which is about half a second between reports of progress


@dataclass(frozen=True)
class Fitting:
    """The user's choices for the curves of mixes."""

    method: Method | None = None  # None: R 84 where the volumetrics allow it
    energy: float | None = None  # Ea in J/mol, to hold fixed in R 84


@dataclass(frozen=True)
class Curves:
    """The materials that have a master curve, by name, and what was found in fitting them."""

    tested: dict[str, Tested] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)

    def flags(self, dataset: Dataset, tested: Tested) -> list[Finding]:
        """The errors and warnings about one material, whether or not their rows are left out.

        A material with no curve has nowhere else to be shown, so whatever explains that is among every other's flags.
        """
        everything = list(self.tested.values())
        names = mix_names(dataset.table)
        is_own = rows_about(tested, everything, dataset.table, names)
        fitted_names = names.loc[[each.table.index[0] for each in everything]]
        is_unfitted = ~names.isin(fitted_names).to_numpy()
        for exclusion in dataset.exclusions:
            is_unfitted[exclusion.rows] = False

        def applies(finding: Finding) -> bool:
            is_about_whole_table = not len(finding.rows)
            if is_about_whole_table or is_own[finding.rows].any():
                return True
            explains_no_curve = finding.severity == "error" or finding.kind in ("Master curve", "Unmatched")
            return explains_no_curve and bool(is_unfitted[finding.rows].any())

        return [each for each in (*dataset.findings, *self.findings) if each.severity != "note" and applies(each)]

    def beside(self, dataset: Dataset) -> pd.DataFrame:
        """The data set's rows, each with its fitted modulus."""
        columns = {each.fitted_column: np.full(len(dataset.table), np.nan) for each in self.tested.values()}
        for each in self.tested.values():
            measured_over_fitted = 10**each.residuals
            columns[each.fitted_column][each.table.index] = each.column(each.modulus) / measured_over_fitted
        return dataset.table.assign(**columns)


def fit_curves(dataset: Dataset, fitting: Fitting = Fitting(), progress: Progress = unwatched) -> Curves:
    """A master curve for each mix and binder in the data set, in the order of their first readings.

    A material with too few readings gets a warning in place of a curve. If none has enough, the data set is refused.
    """
    if fitting.energy is not None and not 5e4 <= fitting.energy <= 5e5:
        raise InputError(f"Ea is {fitting.energy:,g} J/mol. It must be from 50,000 to 500,000; 200,000 is usual.")
    has_condition = dataset.table.reindex(columns=list(CONDITION)).notna().all(axis=1).to_numpy()
    is_usable = dataset.usable & has_condition
    is_mix = is_usable & np.isfinite(dataset.cases[MODULUS])
    is_binder = is_usable & binder_rows(dataset.table)
    if not (is_mix | is_binder).any():
        raise InputError("A master curve needs |E*| or |G*|, each reading with its temperature and frequency.")

    findings: list[Finding] = []  # each step below adds to them
    mixes = _materials(dataset, is_mix, findings)
    binders = _materials(dataset, is_binder, findings)
    limits = _hirsch_limits(dataset, mixes, fitting, findings)
    total = len(mixes) + len(binders)
    tested: dict[str, Tested] = {}
    for batch in _batches(mixes):
        progress(len(tested) / total, f"Fitting {total:,} master curves")
        tested |= {mix.name: mix for mix in _fit_mixes(dataset, batch, limits, fitting.energy)}
    for batch in _batches(binders):
        progress(len(tested) / total, f"Fitting {total:,} master curves")
        for binder in _fit_binders(dataset, batch):
            for part in _apart_if_they_disagree(dataset, binder, findings):
                name = f"{part.name} (binder)" if part.name in tested else part.name
                tested[name] = replace(part, name=name)
    if not tested:
        raise InputError(findings[0].message)

    for each in tested.values():
        if doubt := _doubt_about(each):
            findings.append(_warning(doubt, each.table.index.to_numpy()))
    in_file_order = sorted(tested.values(), key=lambda each: each.table.index[0])
    return Curves({each.name: each for each in in_file_order}, findings)


def _warning(message: str, rows: Ints) -> Finding:
    return Finding("warning", "Master curve", message, rows=rows)


def _doubt_about(tested: Tested) -> str | None:
    """Why the readings may not all be of one material, if there is a reason to think so."""
    if tested.rmse > _POOR_FIT:
        return f"The readings of {tested.name} scatter by {tested.rmse:.2f} in log. Are they all of one material?"
    specimen_levels = pd.Series(tested.residuals).groupby(tested.specimens.array).mean()
    log_spread = np.ptp(specimen_levels)
    if log_spread > _SPECIMENS_APART:
        stiffer_pct = 100 * (10**log_spread - 1)
        return f"One specimen of {tested.name} is {stiffer_pct:.0f}% stiffer than another. Are they of one material?"
    return None


def _materials(dataset: Dataset, chosen: Mask, findings: list[Finding]) -> dict[str, Ints]:
    """The rows of each material that has enough readings. Another aging or compaction is another material."""
    table = dataset.table[chosen]
    names = mix_names(table)
    if "aging" in table:
        has_several_agings = table["aging"].groupby(names).transform("nunique") > 1
        names = names.mask(has_several_agings & table["aging"].notna(), names + ", " + table["aging"])
    materials = {}
    for name, places in names.groupby(names, sort=False).indices.items():
        rows = np.flatnonzero(chosen)[places]
        for title, own_rows in _by_compaction(name, rows, dataset.cases["va_pct"][rows]):
            if _spans_a_curve(dataset, own_rows):
                materials[title] = own_rows
            else:
                needs = f"at least {_FEWEST_LOADS} test conditions and two temperatures"
                findings.append(_warning(f"{title} has no master curve, which takes {needs}.", own_rows))
    return materials


def _spans_a_curve(dataset: Dataset, rows: Ints) -> bool:
    temperatures = nominal_temperatures(dataset.cases["temperature_c"][rows])
    loads = set(zip(temperatures, dataset.cases["frequency_hz"][rows], strict=True))
    return len(loads) >= _FEWEST_LOADS and bool(np.ptp(temperatures) >= _LEAST_SPAN_C)


def _by_compaction(name: str, rows: Ints, voids: Floats) -> list[tuple[str, Ints]]:
    """One mix's rows, split at each wide gap in their air voids, with a name for each part."""
    distinct = np.unique(voids)
    after_a_gap = distinct[1:][np.diff(distinct) > _VOIDS_APART]
    if not len(after_a_gap) or np.isnan(voids).any():
        return [(name, rows)]
    part_of_row = np.digitize(voids, after_a_gap)
    parts = [part_of_row == part for part in np.unique(part_of_row)]
    return [(f"{name} at {voids[in_part].mean():.1f}% voids", rows[in_part]) for in_part in parts]


def _numbered(groups: list[Ints]) -> tuple[Ints, Ints]:
    """The rows of all the groups, end to end, and the number of each row's group."""
    sizes = [len(rows) for rows in groups]
    return np.concatenate(groups), np.arange(len(groups)).repeat(sizes)


def _batches(materials: dict[str, Ints]) -> list[dict[str, Ints]]:
    pairs = list(materials.items())
    return [dict(pairs[first : first + _AT_ONCE]) for first in range(0, len(pairs), _AT_ONCE)]


def _fit_mixes(
    dataset: Dataset, mixes: dict[str, Ints], limits: dict[str, float], energy: float | None
) -> list[TestedMix]:
    """By R 84 where a mix has a Hirsch limit to fit to, and by R 62 otherwise."""
    by_r84 = {name: rows for name, rows in mixes.items() if name in limits}
    by_r62 = {name: rows for name, rows in mixes.items() if name not in limits}
    limits_mpa = np.array([limits[name] for name in by_r84])
    return _fit_together(dataset, by_r84, limits_mpa, energy) + _fit_together(dataset, by_r62)


def _hirsch_limits(
    dataset: Dataset, mixes: dict[str, Ints], fitting: Fitting, findings: list[Finding]
) -> dict[str, float]:
    """Emax, in MPa, of each mix that is to be fitted by R 84."""
    if fitting.method == "R 62":
        return {}
    must_use_r84 = fitting.method == "R 84" or fitting.energy is not None
    cases = dataset.cases
    limit_of_row = np.asarray(hirsch_limit(cases["vma_pct"], cases["vfa_pct"]))
    limits = {}
    too_stiff = []
    for name, rows in mixes.items():
        known = limit_of_row[rows][np.isfinite(limit_of_row[rows])]
        if not len(known):
            if must_use_r84:
                raise InputError(f"R 84 needs the air voids and VMA (or Vbe) of {name}. Add them, or use R 62.")
            continue
        limit = known.mean()
        if cases[MODULUS][rows].max() > limit and not must_use_r84:
            too_stiff.append(rows)
        else:
            limits[name] = limit
    if too_stiff:
        message = "These moduli reach above the Hirsch limit, which R 84 cannot follow, so R 62 was used."
        findings.append(Finding("note", "Master curve", message, rows=np.concatenate(too_stiff)))
    return limits


def _fit_together(
    dataset: Dataset, mixes: dict[str, Ints], limits_mpa: Floats | None = None, energy: float | None = None
) -> list[TestedMix]:
    """Mixes that take the same method, in one call of `fit_sigmoids`."""
    if not mixes:
        return []
    rows, mix = _numbered(list(mixes.values()))
    temperature, frequency, modulus = dataset.cases.matrix([*CONDITION, MODULUS])[rows].T
    sigmoids = fit_sigmoids(temperature, frequency, modulus, mix, limits_mpa, energy)
    return [
        TestedMix(name, dataset.table.iloc[own_rows], dataset.simulated, sigmoid)
        for (name, own_rows), sigmoid in zip(mixes.items(), sigmoids, strict=True)
    ]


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
    rows = binder.table.index.to_numpy()
    places_of_specimen = binder.specimens.groupby(binder.specimens, sort=False).indices
    worst_rmse = max(np.sqrt(np.mean(binder.residuals[places] ** 2)) for places in places_of_specimen.values())
    replicates = {f"{binder.name}, {name}": rows[places] for name, places in places_of_specimen.items()}
    if worst_rmse <= _SOUND_BINDER_FIT or len(replicates) == 1:
        return [binder]
    each_can_have_a_curve = all(_spans_a_curve(dataset, own_rows) for own_rows in replicates.values())
    if not each_can_have_a_curve:
        return [binder]
    message = f"One curve misses a replicate of {binder.name} by {worst_rmse:.2f} in log, so each has its own."
    findings.append(_warning(message, rows))
    return _fit_binders(dataset, replicates)
