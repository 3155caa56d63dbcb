"""The stiffest that any training mix was at each temperature and frequency. No design is offered above it."""

from dataclasses import dataclass, field, replace

import numpy as np

from ..arrays import Floats
from ..asphalt.curve_shape import PARAMETERS, Readings, log_modulus, standard_loads
from ..asphalt.mix import Cases
from .training.training_set import TrainingSet


@dataclass(frozen=True)
class Ceiling:
    """An upper bound on a model's target, on the scale of its fit."""

    highest: float  # log10 |E*| of the stiffest reading
    curves: Floats  # (mixes, 6): master curves of the mixes that are the stiffest somewhere
    # For when the load is not known: levels of log |G*|, and the stiffest reading with a binder up to each
    binder_steps: Floats = field(default_factory=lambda: np.empty(0))

    def at(self, cases: Cases) -> Floats:
        """The bound for each case: by its temperature and frequency, or else by its binder's |G*|."""
        curves = [log_modulus(curve, cases["temperature_c"], cases["log_frequency"]) for curve in self.curves]
        by_load = np.max(curves, axis=0) if curves else np.full(len(cases), np.nan)
        if len(self.binder_steps) and np.isnan(by_load).any():
            by_load = np.where(np.isnan(by_load), np.interp(cases["log_g_star"], *self.binder_steps), by_load)
        return np.fmin(by_load, self.highest)

    def with_binder_steps(self, log_g_star: Floats, log_mpa: Floats) -> "Ceiling":
        """With a bound for cases whose test condition is unknown, from the training readings and their binders."""
        levels = np.linspace(log_g_star.min(), log_g_star.max(), 12)
        stiffest = [np.floor(100 * log_mpa[log_g_star <= level].max()) / 100 for level in levels]
        return replace(self, binder_steps=np.array([levels, stiffest]))

    def including(self, other: "Ceiling", level: float) -> "Ceiling":
        """With another laboratory's stiffest mixes, as this one would have measured them: higher by `level` in log."""
        curves = other.curves.copy()
        curves[:, :2] += level
        return Ceiling(max(self.highest, other.highest + level), np.vstack([self.curves, curves]))

    def as_one_curve(self) -> "Ceiling":
        """One curve fitted along the top of them all, for a model that must hold no single mix's."""
        temperatures, log_frequencies = standard_loads()
        top = log_modulus(self.curves.T[:, :, None], temperatures, log_frequencies).max(axis=0)
        curve = Readings(temperatures, log_frequencies, top, np.zeros(len(top), np.intp)).fit_pooled()
        return replace(self, highest=float(np.floor(100 * self.highest) / 100), curves=curve[None])


def fit_ceiling(training: TrainingSet) -> Ceiling:
    """The ceiling of these training rows. For anything but a modulus curve it is their highest value."""
    highest = float(training.target.max())
    if not training.is_modulus_curve:
        return Ceiling(highest, np.empty((0, len(PARAMETERS))))
    readings = training.readings()
    fit = readings.fit_each(readings.fit_pooled())
    # Each curve is lowered until it passes under all of its readings, so that a fit never overstates its mix.
    overshoot = np.zeros(len(fit.parameters))
    np.maximum.at(overshoot, readings.mix, fit.residuals)
    curves = fit.parameters.copy()
    curves[:, :2] -= overshoot[:, None]
    # Only the curves that are the stiffest somewhere from -20 to 60 °C and 0.001 to 100 Hz are kept.
    temperatures, log_frequencies = np.meshgrid(np.arange(-20, 61, 5.0), np.arange(-3, 2.1, 0.5))
    stiffest = log_modulus(curves.T[:, :, None], temperatures.ravel(), log_frequencies.ravel()).argmax(axis=0)
    return Ceiling(highest, curves[np.unique(stiffest)])
