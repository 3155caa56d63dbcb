"""Values that are possible but unlikely. They are reported, and kept until the user leaves them out."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt.binders.rheology import ROUTINE_TESTS
from ..asphalt.curve_shape import Readings
from ..asphalt.equations import hirsch_limit
from ..data.dataset import Dataset
from ..data.findings import Finding, flag
from ..glossary import CONDITION, MODULUS, SHEAR_MODULUS, Quantity, quantity, sieve_opening
from ..quantities.rounding import in_figures
from .binder_tests import unusual_readings
from .file_units import quoted, units_as_read

_FEWEST = 8  # readings or mixes, below which nothing stands out from the rest
_OFF_CURVE_LOG = 0.15  # in log10 |E*|: a reading 1.4 times off its curve
_OFF_LEVEL_LOG = 0.5  # in log10 |E*|: a mix 3 times off the others
_POOLED_FROM = 2000  # readings, at most


def find_outliers(dataset: Dataset, recipe: Ints) -> Iterator[Finding]:
    """Warnings for recipes and readings that stand far from the rest, or above what the volumetrics allow.

    `recipe` numbers each row's recipe.
    """
    yield from _unusual_recipes(dataset, recipe)
    yield from _unusual_moduli(dataset, recipe)
    if SHEAR_MODULUS in dataset.table:
        yield from unusual_readings(dataset.table, dataset.cases)
    limit_mpa = hirsch_limit(_usable(dataset, "vma_pct"), _usable(dataset, "vfa_pct"))
    if len(rows := np.flatnonzero(_usable(dataset, MODULUS) > 1.2 * limit_mpa)):
        message = "|E*| is more than 20% above the Hirsch limit, the stiffest that these volumetrics should allow."
        yield Finding("warning", "Outlier", message, MODULUS, rows)


def _usable(dataset: Dataset, name: str) -> Floats:
    """A column, with NaN in the rows that cannot be used."""
    if name not in dataset.table:
        return np.full(len(dataset.table), np.nan)
    values = dataset.table[name].to_numpy(float)
    return values if dataset.usable.all() else np.where(dataset.usable, values, np.nan)


def _far_out(values: Floats, among: Floats, least_spread: float) -> np.ndarray:
    """Tukey's outer fences: three interquartile ranges beyond the quartiles."""
    low, high = np.quantile(among, [0.25, 0.75])
    reach = 3 * max(high - low, least_spread)
    return (values < low - reach) | (values > high + reach)


def _far_from_median(declared: Quantity, median: float, value: float, unit: int) -> str:
    stated, usual = (quoted(declared.name, each, unit, 4) for each in (value, median))
    return f"{declared.label} of {stated} is far from the others (median {usual})."


def _off_curve(modulus_mpa: float, fitted_mpa: float, unit: int) -> str:
    stated = quoted(MODULUS, modulus_mpa, unit)
    return f"{stated} is off this mix's own master curve, which gives about {quoted(MODULUS, fitted_mpa, unit, 3)}."


def _unusual_recipes(dataset: Dataset, recipe: np.ndarray) -> Iterator[Finding]:
    first_rows = np.unique(recipe, return_index=True)[1]
    for name in dataset.table:
        if sieve_opening(name) or name in ("va_pct", "vbe_pct", "pb_pct", *ROUTINE_TESTS):
            values = _usable(dataset, name)
            declared = quantity(name)
            among = values[first_rows][~np.isnan(values[first_rows])]
            if len(among) >= _FEWEST:
                far = (
                    _far_out(np.log10(values), np.log10(among), 0.15)
                    if name in ROUTINE_TESTS
                    else _far_out(values, among, 3 * declared.precision)
                )
                describe = partial(_far_from_median, declared, float(np.median(among)))
                yield from flag("warning", "Outlier", name, far, describe, values, units_as_read(dataset, name))


def _unusual_moduli(dataset: Dataset, recipe: np.ndarray) -> Iterator[Finding]:
    """A reading far off its own mix's master curve, or a whole mix far off the others'."""
    temperature_c, frequency_hz, modulus_mpa = (_usable(dataset, name) for name in (*CONDITION, MODULUS))
    rows = np.flatnonzero(~np.isnan(temperature_c + frequency_hz + modulus_mpa))
    if len(rows) < _FEWEST:
        return
    mix = pd.factorize(recipe[rows])[0]
    readings = Readings(temperature_c[rows], np.log10(frequency_hz[rows]), np.log10(modulus_mpa[rows]), mix)
    pooled = readings.take(np.random.default_rng(0).permutation(len(rows))[:_POOLED_FROM]).fit_pooled()
    above, misses = readings.roughly_fitted(pooled)
    expected = np.full(len(recipe), np.nan)
    # A full fit of every mix would take longer than all the rest of reading, so only the suspects get one.
    if len(suspects := np.flatnonzero(np.isin(mix, mix[np.abs(misses) > _OFF_CURVE_LOG / 2]))):
        misses = readings.take(suspects).fit_each(pooled).residuals
        by_mix = pd.Series(np.abs(misses)).groupby(mix[suspects])
        # One bad reading drags its curve, so only the worst of each mix are named.
        least = np.maximum(4 * by_mix.transform("median"), 0.6 * by_mix.transform("max")).clip(_OFF_CURVE_LOG)
        expected[rows[suspects]] = np.where(np.abs(misses) > least, 10 ** (readings.log_mpa[suspects] + misses), np.nan)
    units = units_as_read(dataset, MODULUS)
    yield from flag("warning", "Outlier", MODULUS, ~np.isnan(expected), _off_curve, modulus_mpa, expected, units)

    levels = pd.Series(above).groupby(mix).median().to_numpy()
    if len(levels) >= _FEWEST:
        ratios = np.full(len(recipe), np.nan)
        far = _far_out(levels, levels, _OFF_LEVEL_LOG / 3)
        ratios[rows] = np.where(far, 10 ** (levels - np.median(levels)), np.nan)[mix]

        def describe(ratio: float) -> str:
            return f"This mix is {in_figures(ratio, 2)} times as stiff as the typical one here. Is its unit the same?"

        yield from flag("warning", "Outlier", MODULUS, ~np.isnan(ratios), describe, ratios)
