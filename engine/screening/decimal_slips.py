"""A decimal point that was dropped or misplaced, as in 108 for 10.8, in a column with no narrow limits to catch it."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ..data.dataset import Dataset
from ..data.findings import Finding, flag
from ..data.mixes import is_key
from ..glossary import READINGS, quantity
from .file_units import quoted, units_as_read

_FEWEST_OTHERS = 3  # distinct values, so that the levels of a designed experiment are not taken for slips
_NEAREST_SLIP_LOG = 0.7  # a slip is at least 5 times off the median
_LEAST_GAP_LOG = 0.45  # and nearly 3 times further off than any other value, which the start of a curve is not
_FEW_SLIPS = 2
_MOST_SLIPS = 0.05  # of a long column


def find_decimal_slips(dataset: Dataset) -> Iterator[Finding]:
    """A warning for each value that is about ten or a hundred times off a column whose others lie close together."""
    for name, column in dataset.table.items():
        varies_with_load = name in (*READINGS, "creep_stiffness_mpa")
        is_result = quantity(name).group in ("Other", "Result") and not varies_with_load and not is_key(name)
        if not is_result or column.dtype.kind != "f":
            continue
        values = np.where(dataset.usable & (column > 0), column, np.nan)
        if np.isnan(values).all():
            continue
        decades = np.log10(values / np.nanmedian(values))
        is_far = np.abs(decades) > _NEAREST_SLIP_LOG
        is_near = np.abs(decades) <= _NEAREST_SLIP_LOG
        is_rare = 0 < is_far.sum() <= max(_FEW_SLIPS, _MOST_SLIPS * is_near.sum())
        if not is_rare or len(np.unique(values[is_near])) < _FEWEST_OTHERS:
            continue
        if np.abs(decades[is_far]).min() - np.abs(decades[is_near]).max() > _LEAST_GAP_LOG:
            mended = values / 10 ** np.round(decades)
            units = units_as_read(dataset, name)
            yield from flag("warning", "Outlier", name, is_far, partial(_describe, name), values, mended, units)


def _describe(name: str, value: float, mended: float, unit: int) -> str:
    return f"{quoted(name, value, unit)} is far from the others. Is it {quoted(name, mended, unit)}?"
