"""'No more rutting and no less fatigue life than this mix': as limits on stiffness, and as a verdict on another mix."""

import math
from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Floats
from ..quantities.rounding import half_up
from .comparison import Comparison, Outcome

Distress = Literal["rutting", "fatigue"]

_STEP = 0.05  # in log10 |E*|, for the slope of the damage
_LEAST_SLOPE = 0.1  # % of damage for each % of modulus, below which stiffness is not worth limiting
_DECIMALS = 2  # a verdict goes by the ratios as they are shown


class StiffnessLimit(NamedTuple):
    """The baseline's modulus where one kind of damage is done, and on which side of it a mix does no worse."""

    distress: Distress
    temperature_c: float
    frequency_hz: float
    modulus_mpa: float
    is_minimum: bool


class Verdict(NamedTuple):
    """How a mix stands against the baseline."""

    worse_in: tuple[Distress, ...]
    unjudged: tuple[Distress, ...]  # for want of a ratio
    is_resolved: bool  # whether it would be the same anywhere in the 90% intervals


def stiffness_limits(baseline: Outcome) -> list[StiffnessLimit]:
    """A limit for each kind of damage that stiffness bears on. In a thin pavement, that for fatigue is a maximum."""
    year = baseline.year
    changes = np.zeros((2, *year.modulus_mpa.shape[1:]))
    changes[..., baseline.section.compared] = np.array([-_STEP, _STEP])[:, None, None]
    softer_and_stiffer = year.stiffened(changes)
    limits = [
        _limit(baseline, "fatigue", year.fatigue_by_season[0], softer_and_stiffer.fatigue),
        _limit(baseline, "rutting", year.rutting_by_season[0], softer_and_stiffer.rutting),
    ]
    return [limit for limit in limits if limit]


def _limit(baseline: Outcome, distress: Distress, by_season: Floats, if_changed: Floats) -> StiffnessLimit | None:
    if not (by_season.any() and if_changed.all()):
        return None
    slope = np.log10(if_changed[1] / if_changed[0]) / (2 * _STEP)
    if abs(slope) < _LEAST_SLOPE:
        return None
    compared = baseline.section.compared
    loads = baseline.year.loads(compared[-1] if distress == "fatigue" else compared[0])
    temperature_c = round(float(np.average(loads.temperature_c, weights=by_season)), 1)
    frequency_hz = float(f"{loads.frequency_hz[0]:.3g}")
    modulus_mpa = float(baseline.mix.modulus.at(temperature_c, frequency_hz).value[0])
    return StiffnessLimit(distress, temperature_c, frequency_hz, round(modulus_mpa), bool(slope < 0))


def verdict(outcome: Outcome) -> Verdict:
    """Whether the mix ruts no more, and lasts no less, than the baseline."""
    margins: dict[Distress, list[float]] = {
        "fatigue": [half_up(each, _DECIMALS) - 1 for each in outcome.fatigue_ratio],
        "rutting": [1 - half_up(each, _DECIMALS) for each in outcome.rutting_ratio],
    }
    worse_in = tuple(distress for distress, (margin, *_) in margins.items() if margin < 0)
    unjudged = tuple(distress for distress, (margin, *_) in margins.items() if math.isnan(margin))
    if worse_in:
        is_resolved = all(margin < 0 for distress in worse_in for margin in margins[distress])
    else:
        is_resolved = not any(margin < 0 for each in margins.values() for margin in each)
    return Verdict(worse_in, unjudged, is_resolved)


def lack_binder(comparison: Comparison) -> bool:
    """Whether any mix falls short in fatigue life, and has less effective binder than the baseline."""
    return any("fatigue" in verdict(each).worse_in and each.binder_ratio < 1 for each in comparison.others)
