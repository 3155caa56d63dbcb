"""Readings that the rest of their own mix's cannot account for, such as one with a digit dropped."""

import numpy as np

from ..arrays import Floats, Ints, Mask
from ..asphalt.curve_shape import STRAY, log_modulus, sensitivities
from ..methods.least_squares import normal_equations
from .training.training_set import TrainingSet

_NOISE = 0.04  # in log10 |E*|: generous for one reading about its own mix's curve
_LEAST_DEVIATIONS = 5.0
_LEAST_GAP = 0.2  # in log10 |E*|. Nothing closer than a factor of 1.6 is ever set aside.
_MOST_ROUNDS = 8


def stray_readings(training: TrainingSet) -> Mask:
    """The moduli that are strays, judged with no model but the mean curve. Nothing else is ever one."""
    if not training.is_modulus_curve:
        return np.zeros(len(training.target), dtype=bool)
    readings = training.readings()
    mean_curve = readings.fit_pooled()
    load = readings.temperature_c, readings.log_frequency
    errors = readings.log_mpa - log_modulus(mean_curve, *load)
    return find_strays(sensitivities(mean_curve, *load), errors, readings.mix, np.diag(STRAY**2))


def find_strays(slopes: Floats, errors: Floats, mix: Ints, covariance: Floats) -> Mask:
    """Judge each reading by the curve through the others of its mix. Each round takes out the worst of each mix.

    `errors` are measured less predicted, `slopes` is (parameters, readings), and `covariance` is how far a mix's
    parameters stray from the prediction. At least half of a mix's readings always stay.
    """
    count = mix.max() + 1
    sizes = np.bincount(mix)
    is_stray = np.zeros(len(errors), dtype=bool)
    for taken in range(1, _MOST_ROUNDS + 1):
        kept = np.where(is_stray, 0.0, slopes / _NOISE)
        information, pull = normal_equations(kept, errors / _NOISE, mix, count)
        posterior = np.linalg.inv(information + np.linalg.inv(covariance))
        fitted = np.einsum("pr,rp->r", slopes, np.einsum("mpq,mq->mp", posterior, pull)[mix])
        leverage = np.einsum("pr,rpq,qr->r", kept, posterior[mix], kept)
        gaps = np.abs(errors - fitted) / (1 - leverage)  # what each would miss by, had it been left out
        deviations = gaps * np.sqrt(1 - leverage) / _NOISE
        is_suspect = (gaps > _LEAST_GAP) & (deviations > _LEAST_DEVIATIONS) & ~is_stray & (2 * taken <= sizes[mix])
        if not is_suspect.any():
            break
        worst = np.zeros(count)
        np.maximum.at(worst, mix[is_suspect], deviations[is_suspect])
        is_stray |= is_suspect & (deviations == worst[mix])
    return is_stray
