"""The thickness at which a mix has the fatigue life of the baseline.

Life does not always rise with thickness. Thin asphalt bends with its base, and the MEPDG gives it a longer life still,
so there two thicknesses can have one life, or none can. An answer is given only on the side where thicker lasts longer.
"""

import numpy as np

from ..arrays import Floats
from .damage import thickness_factor
from .mixes import LayerMixes
from .section import Section
from .year import year_of

_STEPS = 48  # each way from the section's own thickness
SCALES = 2 ** (np.arange(-_STEPS, _STEPS + 1) / 32)  # from about a third of it to nearly three times
_SOLVED = slice(None, None, 8)  # the strains are smooth enough to be interpolated between these
_A_LITTLE = 4  # steps
_LEAST_DAMAGE = 1e-300  # stands for none, which has no logarithm


def gain_with_thickness(section: Section, mixes: LayerMixes) -> Floats:
    """The natural log of the fatigue life at each of `SCALES` on the compared layers, less that of the life at 1."""
    from scipy.interpolate import PchipInterpolator

    asphalt_mm = section.asphalt_mm + (SCALES - 1) * section.compared_mm
    # The thickness factor changes too sharply to be interpolated, so it is taken out and put back.
    log_factor = np.log(thickness_factor(asphalt_mm))
    solved = -np.log(np.maximum(year_of(section, mixes, SCALES[_SOLVED]).fatigue, _LEAST_DAMAGE))
    smooth = PchipInterpolator(np.log(SCALES[_SOLVED]), solved - log_factor[_SOLVED])
    log_life = smooth(np.log(SCALES)) + log_factor
    return log_life - log_life[_STEPS]


def lasts_longer_if_thicker(gain: Floats) -> bool:
    """Whether life rises with thickness, from a little thinner than the section to the thickest that is tried."""
    return bool((np.diff(gain[_STEPS - _A_LITTLE :]) > 0).all())


def scale_for_same_life(gain: Floats, life_ratio: float) -> float:
    """The scale on the thickness that makes up for this ratio of lives, or NaN if there is none to be had."""
    last_fall = np.flatnonzero(np.diff(gain) <= 0).max(initial=-1)
    rising = slice(last_fall + 1, None)
    log_scale = np.interp(-np.log(life_ratio), gain[rising], np.log(SCALES[rising]), left=np.nan, right=np.nan)
    return float(np.exp(log_scale))
