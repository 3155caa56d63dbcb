"""A binder as the columns from which `from_table` makes the same binder again."""

from typing import Any

from .binder import ViscosityBinder
from .curve_text import curve_text


def own_binder_columns(binder: ViscosityBinder) -> dict[str, Any]:
    """Each row's viscosity line and whole curve, for a binder that no grade describes."""
    a, vts = binder.lines_by_row
    curves = list(map(curve_text, binder.curves.T, binder.deviation, binder.is_measured))
    return {"binder_a": a, "binder_vts": vts, "binder_curve": curves}
