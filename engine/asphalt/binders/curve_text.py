"""A binder's whole curve as one cell of a table, so that it goes wherever its row does."""

import re

import numpy as np

from ...arrays import Floats
from ...errors import InputError
from . import rheology

# The CAM and WLF constants at 20 °C, with wc in rad/s, and then the standard deviation of log10 |G*|
_KEYS = ("wc", "k", "m", "C1", "C2", "sd")
_PATTERN = re.compile(r"\s+".join(rf"{key}=(\d+\.?\d*(?:e[-+]?\d+)?)" for key in _KEYS), re.IGNORECASE)
_EXAMPLE = "wc=185 k=0.164 m=0.995 C1=17.5 C2=152 sd=0.05"


def curve_text(curve: Floats, deviation: float) -> str:
    """The cell for these parameters of `rheology.cam`."""
    _glassy, *constants = rheology.cam_constants(curve).values()
    return " ".join(f"{key}={value:.7g}" for key, value in zip(_KEYS, [*constants, deviation], strict=True))


def read_curve(text: str) -> Floats:
    """The five parameters of `rheology.cam`, and then the deviation."""
    found = _PATTERN.fullmatch(text.strip())
    if not found:
        raise InputError(f"{text} is not a binder curve. Write one like {_EXAMPLE}.")
    crossover, k, m, c1, c2, deviation = map(float, found.groups())
    if not (1e-9 < crossover < 1e12 and 0.01 < k < 2 and 0 < m <= 1 and 1 < c1 < 1e3 and 80 <= c2 < 1e4):
        raise InputError(f"No real binder has the curve {text}. A usual one is {_EXAMPLE}.")
    return np.append(rheology.cam_parameters(crossover, k, m, c1, c2), deviation)
