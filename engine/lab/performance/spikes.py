"""Single readings that a gauge or a typist got wildly wrong."""

import numpy as np

from ...arrays import Floats

_NEIGHBOURS = 2  # on each side
_FEWEST_READINGS = 50  # in a coarser curve, a true peak may look like a spike
_SPIKE_SHARE = 0.08  # of the curve's whole range


def without_spikes(readings: Floats) -> tuple[Floats, int]:
    """With the median of its neighbours in place of each spike, and how many there were. Others are untouched."""
    if len(readings) < _FEWEST_READINGS:
        return readings, 0
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(readings, _NEIGHBOURS, "edge"), 2 * _NEIGHBOURS + 1)
    medians = np.sort(windows, axis=1)[:, _NEIGHBOURS]
    is_spike = np.abs(readings - medians) > _SPIKE_SHARE * np.ptp(medians)
    return np.where(is_spike, medians, readings), int(is_spike.sum())
