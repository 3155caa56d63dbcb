"""A and VTS for a binder that has test results but no grade."""

from dataclasses import replace

import numpy as np

from ..asphalt import rheology
from ..glossary import in_order, quantity
from .dataset import Dataset
from .findings import Finding
from .mixes import mix_names, number_rows

_ROUTINE = ("penetration_dmm", "absolute_viscosity_poise", "kinematic_viscosity_cst")
_ROUTINE_TEMPERATURES_C = (25.0, 60.0, 135.0)
_DENSITY_AT_135_C = 0.96  # a binder of Gb 1.03 expands by about 7% from room temperature


def with_binder_lines(dataset: Dataset) -> Dataset:
    """Fit each such binder's viscosity line to its penetration, its viscosities and its DSR readings."""
    table = dataset.table
    if table.columns.intersection([*_ROUTINE, "g_star_kpa"]).empty:
        return dataset
    cases = dataset.cases
    unknown = np.isnan(cases["binder_a"]) & np.isnan(cases.mix.binder.log_viscosity(np.full(len(table), 200.0)))
    if not unknown.any():
        return dataset
    named = table.assign(mix_id=mix_names(table))
    binder = number_rows(named, [name for name in ("mix_id", "binder_id", "aging", *_ROUTINE) if name in named])
    penetration, absolute, kinematic = cases.matrix(_ROUTINE).T
    viscosities = np.array([
        rheology.viscosity_from_penetration(penetration), 100 * absolute, _DENSITY_AT_135_C * kinematic,
        10 ** cases["log_viscosity"],
    ])  # fmt: skip
    temperatures = np.array(np.broadcast_arrays(*_ROUTINE_TEMPERATURES_C, cases["temperature_c"]))
    sound = unknown & (viscosities > 10) & (viscosities < 0.99 * rheology.VISCOSITY_CAP_CP) & np.isfinite(temperatures)
    lines = rheology.viscosity_lines(temperatures[sound], viscosities[sound], binder[np.nonzero(sound)[1]], len(table))
    a, vts = (values[binder] for values in lines)
    low, high = quantity("binder_vts").limits
    fitted = unknown & (vts >= low) & (vts <= high)
    if not fitted.any():
        return dataset
    table = table.assign(
        binder_a=np.where(fitted, a, table.get("binder_a", np.nan)),
        binder_vts=np.where(fitted, vts, table.get("binder_vts", np.nan)),
    )
    message = "No grade is given, so A and VTS were fitted to the binder's tests, taken to be on RTFO residue."
    note = Finding("note", "Binder", message, rows=np.flatnonzero(fitted))
    return replace(dataset, table=table[in_order(list(table))]).with_findings([note])
