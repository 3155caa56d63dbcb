"""AASHTO R 35: the first binder content to try, and what a trial batch would give at design voids.

The symbols and units are those of `volumetrics`. Each function takes numbers or arrays.
"""

import numpy as np

from ..arrays import Floats, Numbers

DESIGN_VOIDS_PCT = 4.0
BINDER_PER_VOID = 0.4  # points of binder that take away one point of air voids

# Points of VMA lost for each point of air voids between a batch and its design
_VMA_LOSS_WHEN_OPEN = 0.2
_VMA_LOSS_WHEN_DENSE = 0.1  # unconfirmed. The Asphalt Institute's SP-2 adds it instead, so this is the cautious sign.

_SERIES_STEPS_PCT = (-0.5, 0.0, 0.5, 1.0)
_FIRST_PB = 0.05  # the binder's share of the mix that the first estimate starts from


def binder_at_design(pb_pct: Numbers, va_pct: Numbers, design_va_pct: Numbers = DESIGN_VOIDS_PCT) -> Floats:
    """Pb, in % of the mix, that should bring a batch to the design voids."""
    return np.asarray(pb_pct - BINDER_PER_VOID * (design_va_pct - va_pct))


def vma_at_design(vma_pct: Numbers, va_pct: Numbers, design_va_pct: Numbers = DESIGN_VOIDS_PCT) -> Floats:
    """VMA, in %, of a batch once its binder has brought it to the design voids. It never exceeds the batch's own."""
    loss_per_void = np.where(va_pct > design_va_pct, _VMA_LOSS_WHEN_OPEN, _VMA_LOSS_WHEN_DENSE)
    return np.asarray(vma_pct - loss_per_void * np.abs(design_va_pct - va_pct))


def density_at_design(gmm_pct: Numbers, va_pct: Numbers, design_va_pct: Numbers = DESIGN_VOIDS_PCT) -> Floats:
    """% of Gmm at Nini or Nmax, of a batch once its binder has brought it to the design voids."""
    return np.asarray(gmm_pct - (design_va_pct - va_pct))


def series_contents(pb_pct: float) -> tuple[float, ...]:
    """The four binder contents, in % of the mix, at which to compact a blend whose optimum is estimated at this."""
    return tuple(round(round(pb_pct, 1) + step, 1) for step in _SERIES_STEPS_PCT)


def first_binder_content(gsb: Numbers, gse: Numbers, gb: Numbers, nmas_mm: float) -> Floats:
    """Pb, in % of the mix, for the first trial batch of a dense-graded blend."""
    aggregate = 1 - _FIRST_PB
    solid = 1 - DESIGN_VOIDS_PCT / 100
    aggregate_mass = aggregate * solid / (_FIRST_PB / gb + aggregate / gse)  # Ws, in g for each cm³ of mix
    absorbed_volume = aggregate_mass * (1 / gsb - 1 / gse)
    effective_volume = 0.176 - 0.0675 * np.log10(nmas_mm)
    binder_mass = gb * (effective_volume + absorbed_volume)
    return np.asarray(100 * binder_mass / (binder_mass + aggregate_mass))
