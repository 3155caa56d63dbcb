"""The one way in which figures are rounded, so that what is printed is what was judged."""

from typing import Any

import numpy as np

_NOISE = 1e-11  # relative: 13.95 may arrive from arithmetic as 13.949999999999998


def half_up(values: Any, decimals: Any) -> Any:
    """A number or an array, rounded as an agency and Excel do: a half goes away from zero. It never gives -0.0."""
    scale = 10.0 ** np.abs(decimals)
    is_fraction = np.asarray(decimals) >= 0
    steps = np.abs(values) * np.where(is_fraction, scale, 1 / scale)
    whole = np.floor(steps + 0.5 + np.minimum(steps * _NOISE, 1e-3))
    # Dividing or multiplying by an exact power of ten gives the nearest float. Adding zero turns -0.0 into 0.0.
    return np.sign(values) * np.where(is_fraction, whole / scale, whole * scale) + 0.0


def significant(values: Any, figures: int) -> Any:
    """Rounded half up to so many significant figures. Zero and NaN stay as they are."""
    has_magnitude = np.isfinite(values) & (values != 0)
    exponents = np.floor(np.log10(np.where(has_magnitude, np.abs(values), 1)))
    return half_up(values, np.minimum(figures - 1 - exponents, 300))


def in_figures(value: float, figures: int) -> str:
    """So many significant figures, written out in full: 1,200, where a format gives 1.2e+03."""
    return f"{significant(value, figures):,.12f}".rstrip("0").rstrip(".")
