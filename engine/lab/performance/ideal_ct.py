"""The cracking tolerance index of ASTM D8225, from a load-displacement curve."""

import math
from dataclasses import dataclass

import numpy as np

from ...arrays import Floats
from ...asphalt.specimens import tensile_strength
from ...glossary import quantity
from .limits import STRENGTH
from .spikes import without_spikes

STANDARD_THICKNESS_MM = 62.0
SHARES_OF_PEAK = (0.85, 0.75, 0.65)  # the slope is the secant between the outer two

_CONTACT_SHARE = 0.01  # of the peak load, below which the platen is not yet bearing on the specimen
_SEATING_SHARE = 0.03  # of the peak load: the most that an operator seats a specimen with
_NEAR_CONTACT_MM = 0.25  # the first reading, or else the machine's zero, is the origin if it is this near contact
_FINISHED_SHARE = 0.10  # of the peak load. A test that ends above it has lost some of its area.
_PEAK_REACHED_SHARE = 0.95
_LIKELY_PEAK_MM = (0.3, 20.0)  # wide of any specimen's, and narrow enough to catch a wrong unit


@dataclass(frozen=True, eq=False)
class Cracking:
    """A reduced curve. What could not be worked out is NaN, and `remarks` say why."""

    displacement_mm: Floats  # from contact
    load_kn: Floats
    peak_kn: float = math.nan
    peak_mm: float = math.nan
    work_j: float = math.nan
    falls_mm: tuple[float, ...] = ()  # where the load has fallen to each of `SHARES_OF_PEAK`
    ct_index: float = math.nan
    its_kpa: float = math.nan
    remarks: tuple[str, ...] = ()

    @property
    def slope(self) -> float:
        """|m75| in kN/mm, for a curve that has a CT index."""
        return post_peak_slope(self.peak_kn, self.falls_mm)


def post_peak_slope(peak_kn: float, falls_mm: tuple[float, ...]) -> float:
    """|m75| in kN/mm: the secant from 85% to 65% of the peak."""
    return (SHARES_OF_PEAK[0] - SHARES_OF_PEAK[-1]) * peak_kn / (falls_mm[-1] - falls_mm[0])


def fracture_energy(work_j: float, thickness_mm: float, diameter_mm: float) -> float:
    """Gf in J/m², from the area under the whole curve."""
    return 1e6 * work_j / (thickness_mm * diameter_mm)


def ct_index(
    work_j: float, peak_kn: float, falls_mm: tuple[float, ...], thickness_mm: float, diameter_mm: float
) -> float:
    """CT = (t / 62) (l75 / D) Gf / |m75|. `falls_mm` are l85, l75 and l65, and m75 is in kN/mm."""
    l75 = falls_mm[1]
    slope = post_peak_slope(peak_kn, falls_mm)
    energy = fracture_energy(work_j, thickness_mm, diameter_mm)
    return (thickness_mm / STANDARD_THICKNESS_MM) * (l75 / diameter_mm) * energy / slope


def reduce_cracking(displacement_mm: Floats, load_kn: Floats, thickness_mm: float, diameter_mm: float) -> Cracking:
    """From readings in the order of the test, with either sign for compression. A dimension may be NaN."""
    travel, load, remarks = _loading_stroke(displacement_mm, load_kn)
    peak = int(np.argmax(load))
    peak_kn = float(load[peak])
    if peak == 0 or load[-1] > _PEAK_REACHED_SHARE * peak_kn:
        return Cracking(travel, load, remarks=("The curve has no peak, so it gives no result.",))
    contact_mm = _contact(travel[: peak + 1], load[: peak + 1])
    if abs(contact_mm - travel[0]) <= _NEAR_CONTACT_MM and load[0] <= _SEATING_SHARE * peak_kn:
        travel = travel - travel[0]
    elif abs(contact_mm) > _NEAR_CONTACT_MM:
        travel = travel - contact_mm
        remarks.append("Its displacements are measured from where the load starts, and not from the file's zero.")
    peak_mm = float(travel[peak])
    if not _LIKELY_PEAK_MM[0] <= peak_mm <= _LIKELY_PEAK_MM[1]:
        return Cracking(travel, load, remarks=(f"The peak comes after {peak_mm:.3g} mm. Check the unit.",))

    strength = float(tensile_strength(peak_kn, thickness_mm, diameter_mm))
    weakest, strongest = quantity(STRENGTH).limits
    if strength < weakest or strength > strongest:
        remark = f"A peak of {peak_kn:.3g} kN is no asphalt specimen's. Check the unit and the dimensions."
        return Cracking(travel, load, remarks=(remark,))
    work_j = float(np.trapezoid(np.maximum(load, 0), travel))  # a kN through a mm is a joule
    work_j += float(max(travel[0], 0) * load[0] / 2)  # where the first reading came after contact
    share_left = float(load[peak:].min()) / peak_kn
    falls = () if share_left > SHARES_OF_PEAK[-1] else _falls(travel[peak:], load[peak:])
    index = math.nan
    if not falls:
        remarks.append(f"The test stopped at {share_left:.0%} of the peak load. A CT index needs it to fall to 65%.")
    elif falls[-1] <= falls[0]:
        remarks.append("The load dropped at once, so the curve has no slope and no CT index.")
    else:
        index = ct_index(work_j, peak_kn, falls, thickness_mm, diameter_mm)
        if share_left > _FINISHED_SHARE:
            remarks.append(f"The test stopped at {share_left:.0%} of the peak load, so its CT index is too low.")
    return Cracking(travel, load, peak_kn, peak_mm, work_j, falls, index, strength, tuple(remarks))


def _loading_stroke(displacement_mm: Floats, load_kn: Floats) -> tuple[Floats, Floats, list[str]]:
    """From the start, with compression positive, and without stray readings or the platen's return."""
    is_last_first = abs(displacement_mm[-1]) <= _NEAR_CONTACT_MM and abs(displacement_mm[0]) > _LIKELY_PEAK_MM[0]
    if is_last_first and abs(displacement_mm[0]) >= np.median(np.abs(displacement_mm)):
        displacement_mm = displacement_mm[::-1]
        load_kn = load_kn[::-1]
    load, stray_loads = without_spikes(load_kn * np.sign(load_kn.sum()))
    travel, stray_travels = without_spikes(displacement_mm)
    if travel[np.argmax(load)] < travel[0]:
        travel = -travel
    end = len(travel) - int(np.argmax(travel[::-1]))
    strays = stray_loads + stray_travels
    return travel[:end], load[:end], [f"Stray readings were smoothed over: {strays}."] if strays else []


def _contact(travel: Floats, load: Floats) -> float:
    """The displacement at which the load starts, by the line through the first readings that bear."""
    slack = np.flatnonzero(load <= _CONTACT_SHARE * load[-1])
    first = int(slack[-1]) if len(slack) else 0
    later = first + max(1, int(np.argmax(load[first:] >= load[first] + 0.1 * load[-1])))
    return float(travel[first] - load[first] * (travel[later] - travel[first]) / (load[later] - load[first]))


def _falls(travel: Floats, load: Floats) -> tuple[float, ...]:
    """A noisy load crosses a level several times, so each is midway between its first and its last crossing."""
    falls = []
    end = int(np.argmin(load)) + 1  # a crushed specimen may take load again
    for level in load[0] * np.array(SHARES_OF_PEAK):
        before = np.flatnonzero((load[: end - 1] > level) & (load[1:end] <= level))[[0, -1]]
        share = (load[before] - level) / (load[before] - load[before + 1])
        falls.append(float(np.mean(travel[before] + share * (travel[before + 1] - travel[before]))))
    return tuple(falls)
