"""The thickness at which a mix has the fatigue life of the baseline.

Life does not always rise with thickness. Thin asphalt bends with its base, and the MEPDG gives it a longer life still,
so several thicknesses can have one life. The answer is sought only on the section's own branch: the run of thicknesses
about it over which life moves one way. Any other would be of another kind of pavement.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .damage import thickness_factor
from .mixes import LayerMixes
from .section import Section
from .year import year_of

_STEPS = 48  # each way from the section's own thickness
_SCALES = 2 ** (np.arange(-_STEPS, _STEPS + 1) / 32)  # from about a third of it to nearly three times
# The strains are interpolated between these steps, which are closest where most answers lie.
_SOLVED = _STEPS + np.array([-48, -36, -26, -18, -11, -6, -2, 0, 2, 6, 11, 18, 26, 36, 48])


class Branch(NamedTuple):
    """Thicknesses of the compared layers together, from thin to thick, over which fatigue life moves one way."""

    thickness_mm: Floats
    gain: Floats  # the natural log of the life at each, less that of the life at the section's own thickness

    @property
    def rises(self) -> bool:
        """Whether thicker asphalt lasts longer."""
        return bool(self.gain[-1] > self.gain[0])

    def thickness_for(self, life_ratio: float) -> float:
        """The thickness in mm that makes up for this ratio of lives, or NaN if none on the branch does."""
        order = np.argsort(self.gain)
        log_mm = np.log(self.thickness_mm[order])
        return float(np.exp(np.interp(-np.log(life_ratio), self.gain[order], log_mm, left=np.nan, right=np.nan)))


def own_branch(section: Section, mixes: LayerMixes) -> Branch:
    """The branch that the section stands on, with these mixes in it. It must have a fatigue life."""
    scales, log_life = _life_with_thickness(section, mixes)
    own = int(np.searchsorted(scales, 1.0))
    rises = np.diff(log_life) > 0
    first = last = own
    rises_here = log_life[min(own + 1, len(scales) - 1)] > log_life[max(own - 1, 0)]
    while first > 0 and rises[first - 1] == rises_here:
        first -= 1
    while last < len(rises) and rises[last] == rises_here:
        last += 1
    return Branch(section.compared_mm * scales[first : last + 1], log_life[first : last + 1] - log_life[own])


def _life_with_thickness(section: Section, mixes: LayerMixes) -> tuple[Floats, Floats]:
    """Scales on the compared layers' thickness, and the natural log of the fatigue life at each."""
    from scipy.interpolate import PchipInterpolator

    damage = year_of(section, mixes, _SCALES[_SOLVED]).fatigue
    # On a stiff base some thicknesses are never in tension, and so have no life to give.
    solved = _SOLVED[damage > 0]
    if len(solved) == 1:
        return np.ones(1), np.zeros(1)
    # The thickness factor changes too sharply to be interpolated, so it is taken out and put back.
    log_factor = np.log(thickness_factor(section.asphalt_mm + (_SCALES - 1) * section.compared_mm))
    smooth = PchipInterpolator(solved, -np.log(damage[damage > 0]) - log_factor[solved])
    steps = np.arange(solved[0], solved[-1] + 1)
    return _SCALES[steps], smooth(steps) + log_factor[steps]
