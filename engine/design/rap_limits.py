"""How much RAP each virgin binder can take, and still give the grade that the road needs."""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..asphalt.binders import recycling
from .plant import Plant


class RapRange(NamedTuple):
    """In whole % of the aggregate."""

    least_pct: float
    most_pct: float
    is_excused: bool  # whether the most is what needs no change of grade, and not what the blending chart allows


def rap_range(plant: Plant, grade: str, shares: Floats, pb_pct: float) -> RapRange | None:
    """For a mix like this blend, made with this virgin binder. None if no amount of RAP gives the required grade.

    A blend with no RAP is taken to draw on the plant's RAP stockpiles equally.
    """
    assert plant.required_c and plant.has_rap
    rap = plant.rap_of(shares if shares @ plant.binder else 1.0 * (plant.binder > 0))
    virgin_c = plant.brief.binder.named(grade).temperatures
    span = recycling.replacement_span(virgin_c, (rap.high_c, rap.low_c), plant.required_c)
    if span is None:
        return None
    replaced_by_a_point = float(recycling.replacement_pct(1, rap.pb_pct, pb_pct))
    least = math.ceil(span[0] / replaced_by_a_point - 1e-9)
    most = min(math.floor(span[1] / replaced_by_a_point + 1e-9), 100)
    if recycling.meets_grade(np.array(virgin_c), plant.required_c) and most < recycling.NO_CHANGE_OF_GRADE_PCT:
        return RapRange(0, recycling.NO_CHANGE_OF_GRADE_PCT, is_excused=True)
    return RapRange(least, most, is_excused=False) if least <= most else None
