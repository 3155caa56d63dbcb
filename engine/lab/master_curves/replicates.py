"""How far specimens of one material scatter, and whether two materials differ by more than that."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ...arrays import Floats
from .tested import Tested

_REACH_C = 3.0  # how far beyond its coldest and hottest tests a material is still compared
_T_QUANTILE = 0.95  # for a two-sided test at 90%


class Contrast(NamedTuple):
    """How two materials' moduli compare at one temperature."""

    temperature_c: float
    ratio: float  # the other's modulus over the first's
    least: float  # the least ratio, above 1, that the replicates cannot explain; NaN without replicates
    scatter: float  # the widest ratio between two replicates; NaN unless both materials have replicates

    @property
    def is_real(self) -> bool:
        """Whether the gap, in either direction, is more than the replicates can explain."""
        return max(self.ratio, 1 / self.ratio) > self.least

    @property
    def is_within_scatter(self) -> bool:
        """Whether the materials differ by no more than two replicates of one of them do.

        A t-test on few specimens misses even a wide gap, so failing it does not show that the gap is small.
        """
        return not self.is_real and max(self.ratio, 1 / self.ratio) <= self.scatter


def replicate_means(tested: Tested) -> pd.DataFrame:
    """A row for each temperature and frequency: the specimens' count, mean and scatter, and the fitted modulus.

    A column that would be empty, such as the scatter of a single specimen, is left out.
    """
    readings = pd.DataFrame({"modulus": tested.column(tested.modulus), "phase": tested.column(tested.phase)})
    by_load = readings.groupby([tested.temperatures, tested.column("frequency_hz")])
    columns = {
        "Specimens": by_load.size(),
        tested.modulus: by_load["modulus"].mean(),
        "CoV (%)": 100 * by_load["modulus"].std() / by_load["modulus"].mean(),
        tested.phase: by_load["phase"].mean(),
        "Phase deviation (°)": by_load["phase"].std(),
    }
    table = pd.DataFrame(columns).rename_axis(["temperature_c", "frequency_hz"]).reset_index()
    table = table.dropna(axis=1, how="all")
    table[tested.fitted_column] = 10 ** tested.log_modulus(table["temperature_c"], table["frequency_hz"])
    return table


def contrasts(first: Tested, other: Tested) -> list[Contrast]:
    """At each of the first's temperatures that the other's tests reach: a t-test at 90% on the specimens' levels.

    A specimen's readings at one temperature err together, so they count as one observation.
    """
    coldest = other.temperatures.min() - _REACH_C
    hottest = other.temperatures.max() + _REACH_C
    shared = [temperature for temperature in np.unique(first.temperatures) if coldest <= temperature <= hottest]
    return [_contrast_at(first, other, temperature) for temperature in shared]


def _contrast_at(first: Tested, other: Tested, temperature_c: float) -> Contrast:
    frequencies = np.unique(first.column("frequency_hz")[first.temperatures == temperature_c])
    log_gap = np.mean(other.log_modulus(temperature_c, frequencies) - first.log_modulus(temperature_c, frequencies))
    first_levels = _specimen_levels(first, temperature_c)
    other_levels = _specimen_levels(other, temperature_c)
    log_least = _least_significant_difference(first_levels, other_levels)
    both_have_replicates = len(first_levels) > 1 and len(other_levels) > 1
    log_scatter = max(np.ptp(first_levels), np.ptp(other_levels)) if both_have_replicates else np.nan
    return Contrast(float(temperature_c), float(10**log_gap), float(10**log_least), float(10**log_scatter))


def _least_significant_difference(first: Floats, other: Floats) -> float:
    """Between the means of two samples, by Student's t with their variances pooled. NaN without replicates."""
    from scipy.special import stdtrit

    degrees_of_freedom = len(first) + len(other) - 2
    if not degrees_of_freedom:
        return np.nan
    sum_of_squares = len(first) * first.var() + len(other) * other.var()
    pooled_variance = sum_of_squares / degrees_of_freedom
    standard_error = np.sqrt(pooled_variance * (1 / len(first) + 1 / len(other)))
    return stdtrit(degrees_of_freedom, _T_QUANTILE) * standard_error


def _specimen_levels(tested: Tested, temperature_c: float) -> Floats:
    """Each specimen's mean height above the curve, in log, at the nearest temperature that was tested."""
    gaps = np.abs(tested.temperatures - temperature_c)
    is_nearest = gaps == gaps.min()
    specimens = tested.specimens.to_numpy()[is_nearest]
    return pd.Series(tested.residuals[is_nearest]).groupby(specimens).mean().to_numpy()
