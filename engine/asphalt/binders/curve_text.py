"""A binder's whole curve as one cell of a table, so that it goes wherever its row does."""

import re

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from . import rheology

# The CAM and WLF constants at 20 °C, with wc in rad/s, and then the standard deviation of log10 |G*|
_KEYS = ("wc", "k", "m", "C1", "C2", "sd")
_CONSTANTS = r"\s+".join(rf"{key}=(\d+\.?\d*(?:e[-+]?\d+)?)" for key in _KEYS)
_ESTIMATED = "estimated"  # ends the cell of a curve that comes from a viscosity line, and not from DSR readings
_PATTERN = re.compile(rf"{_CONSTANTS}(\s+{_ESTIMATED})?", re.IGNORECASE)
_EXAMPLE = "wc=185 k=0.164 m=0.995 C1=17.5 C2=152 sd=0.05"


def curve_text(curve: Floats, deviation: float, is_measured: bool = True) -> str:
    """The cell for these parameters of `rheology.cam`."""
    _glassy, *constants = rheology.cam_constants(curve).values()
    text = " ".join(f"{key}={value:.7g}" for key, value in zip(_KEYS, [*constants, deviation], strict=True))
    return text if is_measured else f"{text} {_ESTIMATED}"


def read_curve(text: str) -> Floats:
    """The five parameters of `rheology.cam`, the deviation, and then 1 if it is measured or 0 if not."""
    found = _PATTERN.fullmatch(text.strip())
    if not found:
        raise InputError(f"{text} is not a binder curve. Write one like {_EXAMPLE}.")
    *numbers, estimated = found.groups()
    crossover, k, m, c1, c2, deviation = map(float, numbers)
    if not (1e-9 < crossover < 1e12 and 0.01 < k < 2 and 0 < m <= 1 and 1 < c1 < 1e3 and 80 <= c2 < 1e4):
        raise InputError(f"No real binder has the curve {text}. A usual one is {_EXAMPLE}.")
    return np.append(rheology.cam_parameters(crossover, k, m, c1, c2), [deviation, not estimated])
