"""Which of a specification's sizes a mix is."""

import re
from itertools import compress

import numpy as np
import pandas as pd

from ...arrays import Floats, Mask
from ...glossary import SIEVES, sieve_column
from ..gradation import Gradation, neighbour
from ..mix import Cases
from .rounding import reported
from .rules import Limit
from .specification import Size, Specification

_SAME_SIZE = 0.07  # as a fraction of the opening: 12.5, 12.7 and 13.2 mm are one size, as are 37.5 and 40 mm
_ROMAN = {"1": "I", "2": "II", "3": "III", "4": "IV", "5": "V"}
_BETWEEN_WORDS = r"[\W_]*(?:(?:grading|grade|gr|type)[\W_]*)?"
_NOMINAL_PCT = 90  # AASHTO M 323 puts the NMAS one sieve above the first to retain more than 10%


def size_of(case: Cases, specification: Specification) -> Size | None:
    """A single mix's size, with all its limits, where that is settled."""
    is_possible = possible_sizes(case, specification)[:, 0]
    possible = list(compress(specification.sizes, is_possible))
    return specification.size(possible[0].nmas_mm) if len(possible) == 1 else None


def possible_sizes(cases: Cases, specification: Specification) -> Mask:
    """Whether each mix could be of each size, as (sizes, mixes).

    Whoever picks a specification of one size means it to apply. Otherwise a stated NMAS settles the size, or else a
    size's label in the mix's name, or else the sieves.
    """
    sizes = specification.sizes
    if len(sizes) == 1:
        return np.ones((1, len(cases)), dtype=bool)
    stated = cases["nmas_mm"]
    gaps = np.array([np.abs(stated / size.nmas_mm - 1) for size in sizes])
    by_nmas = (gaps < _SAME_SIZE) & (gaps == gaps.min(axis=0))
    by_label = np.array([_is_named(cases, size.label) for size in sizes])
    unstated = np.where(by_label.any(axis=0), by_label, _by_sieves(cases.mix.gradation, sizes))
    return np.where(np.isnan(stated), unstated, by_nmas)


def reported_bounds(gradation: Gradation, opening_mm: float, limit: Limit | None = None) -> tuple[Floats, Floats]:
    """The least and the most that can be reported as passing a sieve. They are equal where it is known."""
    least, most = gradation.bounds(opening_mm)
    name = sieve_column(opening_mm)
    return reported(name, least, limit), reported(name, most, limit)


def _is_named(cases: Cases, label: str) -> Mask:
    """BC-2 is in “BC 2, trial 1” and “BC Grade II”, but not in “BC-25”.

    A label as short as A is in too many names to mean anything.
    """
    words = re.findall(r"[^\W\d_]+|\d+", label)
    if len(words) < 2 or "mix_id" not in cases.texts:
        return np.zeros(len(cases), dtype=bool)
    spellings = [f"(?:{word}|{_ROMAN[word]})" if word in _ROMAN else word for word in words]
    pattern = re.compile(r"(?<![^\W_])" + _BETWEEN_WORDS.join(spellings) + r"(?![^\W_]|\.\d)", re.IGNORECASE)
    return np.array([pd.notna(name) and bool(pattern.search(str(name))) for name in cases.texts["mix_id"]], dtype=bool)


def _by_sieves(gradation: Gradation, sizes: tuple[Size, ...]) -> Mask:
    """Some agencies' bands admit mixes of another NMAS than they are named for. There, the nearest band decides."""
    if all(map(_is_true_to_its_name, sizes)):
        return np.array([_could_have_nmas(gradation, size.nmas_mm) for size in sizes])
    misfits = np.array([_misfit(gradation, size) for size in sizes])
    return np.asarray(np.isfinite(misfits) & (misfits == misfits.min(axis=0)))


def _is_true_to_its_name(size: Size) -> bool:
    band = size.control_points(0)
    nominal = band.get(size.nmas_mm)
    next_finer = band.get(neighbour(size.nmas_mm, -1))
    passes_nominal = nominal is None or nominal.low >= _NOMINAL_PCT
    is_held_on_next = next_finer is None or next_finer.high <= _NOMINAL_PCT
    return size.nmas_mm in SIEVES and passes_nominal and is_held_on_next


def _could_have_nmas(gradation: Gradation, nmas_mm: float) -> Mask:
    """Whether this can be the nominal maximum aggregate size. Missing sieves can leave several possible.

    The control points of two sizes meet at a reported 90%. Such a mix is of the smaller only if all of it passes the
    sieve above, as that size requires.
    """
    _, most_above = reported_bounds(gradation, neighbour(nmas_mm, 1))
    least, most = reported_bounds(gradation, nmas_mm)
    least_below, _ = reported_bounds(gradation, neighbour(nmas_mm, -1))
    is_not_larger = (most > _NOMINAL_PCT) | ((most == _NOMINAL_PCT) & (most_above == 100))
    is_not_smaller = (least_below < _NOMINAL_PCT) | ((least_below == _NOMINAL_PCT) & (least < 100))
    return np.asarray(is_not_larger & is_not_smaller)


def _misfit(gradation: Gradation, size: Size) -> Floats:
    """The mean distance outside a size's band, in points of % passing. A size with no band goes by its NMAS."""
    distances = []
    for opening, limit in size.control_points(0).items():
        least, most = reported_bounds(gradation, opening, limit)
        distances.append(np.maximum(limit.low - most, least - limit.high).clip(min=0))
    if not distances:
        return np.where(_could_have_nmas(gradation, size.nmas_mm), 0.0, np.inf)
    return np.asarray(np.mean(distances, axis=0))
