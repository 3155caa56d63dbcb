"""How far specimens of one material scatter, and whether two materials differ by more than that."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from .tested import Tested

_SAME_TEMPERATURE = 3.0  # °C


class Contrast(NamedTuple):
    temperature_c: float
    ratio: float  # the other's modulus over the first's
    least: float  # the least ratio, above 1, that the replicates cannot explain; NaN without replicates
    scatter: float  # the widest ratio between two replicates; NaN unless both materials have replicates

    @property
    def is_real(self) -> bool:
        return max(self.ratio, 1 / self.ratio) > self.least

    @property
    def is_within_scatter(self) -> bool:
        """A t-test on few specimens misses even a wide gap, so failing it does not show that the gap is small."""
        return not self.is_real and max(self.ratio, 1 / self.ratio) <= self.scatter


def replicate_means(tested: Tested) -> pd.DataFrame:
    """A row a load."""
    readings = pd.DataFrame({"modulus": tested.column(tested.modulus), "phase": tested.column(tested.phase)})
    by_load = readings.groupby([tested.temperatures, tested.column("frequency_hz")])
    columns = {
        "Specimens": by_load.size(),
        tested.modulus: by_load["modulus"].mean(),
        "CoV (%)": 100 * by_load["modulus"].std() / by_load["modulus"].mean(),
        tested.phase: by_load["phase"].mean(),
        "Phase deviation (°)": by_load["phase"].std(),
    }
    table = pd.DataFrame(columns).rename_axis(["temperature_c", "frequency_hz"]).reset_index().dropna(axis=1, how="all")
    return table.assign(
        **{tested.fitted_column: 10 ** tested.log_modulus(table["temperature_c"], table["frequency_hz"])}
    )


def contrasts(first: Tested, other: Tested) -> list[Contrast]:
    """At each of the first's temperatures that the other's tests reach: a t-test at 90% on the specimens' levels.

    A specimen's readings at one temperature err together, so they count as one observation.
    """
    from scipy.special import stdtrit

    result = []
    for temperature in np.unique(first.temperatures):
        if (
            not other.temperatures.min() - _SAME_TEMPERATURE
            <= temperature
            <= other.temperatures.max() + _SAME_TEMPERATURE
        ):
            continue
        frequencies = np.unique(first.column("frequency_hz")[first.temperatures == temperature])
        gap = np.mean(other.log_modulus(temperature, frequencies) - first.log_modulus(temperature, frequencies))
        levels = [_specimen_levels(each, temperature) for each in (first, other)]
        least = np.nan
        if freedom := sum(len(each) - 1 for each in levels):
            variance = sum(len(each) * each.var() for each in levels) / freedom
            least = stdtrit(freedom, 0.95) * np.sqrt(variance * sum(1 / len(each) for each in levels))
        scatter = max(map(np.ptp, levels)) if min(map(len, levels)) > 1 else np.nan
        result.append(Contrast(float(temperature), float(10**gap), float(10**least), float(10**scatter)))
    return result


def _specimen_levels(tested: Tested, temperature_c: float) -> np.ndarray:
    gaps = np.abs(tested.temperatures - temperature_c)
    nearest = gaps == gaps.min()
    return pd.Series(tested.residuals[nearest]).groupby(tested.specimens.to_numpy()[nearest]).mean().to_numpy()
