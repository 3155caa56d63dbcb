"""The mixes around one mix, as two of its quantities move and the rest follows."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats, Mask
from ..asphalt import volumetrics
from ..asphalt.gradation import Gradation
from ..asphalt.mix import Cases
from ..glossary import sieve_column, sieve_opening
from .aggregate import FILLER_MAX_PCT
from .candidate import Candidate, blended

BINDER = "pb_pct"
_FINES = "passing_0.075"
_TOLERANCE = 1e-6  # points, of a share or of % passing
_ALL_PCT = 99.5  # a sieve that passes this much has no room to move


def axes_of(centre: Candidate) -> list[str]:
    """The quantities that can be moved: each stockpile's share, the binder content, and the sieves."""
    gradation = centre.case.mix.gradation
    sieves = [
        sieve_column(opening)
        for opening, passing in zip(gradation.openings, gradation.passing[0], strict=True)
        if 0 < passing < _ALL_PCT
    ]
    shares = centre.plant.columns if centre.brief.stockpiles else []
    return [*shares, BINDER, *sieves]


def usual_axes(centre: Candidate) -> tuple[str, str]:
    """The two largest shares, where a third bin can make up the rest. Otherwise, binder content and fines.

    RAP comes last, since the limits on the binder leave it so little room that the whole map would be shaded.
    """
    if not centre.brief.stockpiles:
        return BINDER, _FINES
    is_rap = centre.plant.binder > 0
    order = np.lexsort((-centre.shares, is_rap, centre.shares == 0))
    largest, *others = (centre.plant.columns[place] for place in order)
    return (largest, others[0]) if following(centre, ()).sum() > 2 else (largest, BINDER)


def following(centre: Candidate, axes: tuple[str, ...]) -> Mask:
    """The stockpiles that make up the rest of a blend: those in it that are on neither axis, and are not fillers."""
    is_filler = np.array([pile.max_pct <= FILLER_MAX_PCT for pile in centre.brief.stockpiles])
    return np.asarray((centre.shares > 0) & ~is_filler & ~np.isin(centre.plant.columns, axes))


def mixes_at(centre: Candidate, values: dict[str, Floats]) -> tuple[Cases, Mask]:
    """The mix that has each pair of values, and whether there is one. Where there is none, the centre stands in."""
    count = len(next(iter(values.values())))
    pb = values.get(BINDER, np.full(count, centre[BINDER]))
    if not centre.brief.stockpiles:
        return _free_mixes(centre, values, pb)
    shares, is_possible = _shares_at(centre, values, count)
    shares = np.where(is_possible[:, None], shares.clip(0).round(9), centre.shares)
    return blended(centre.plant, shares, pb, centre.grade), is_possible


def _shares_at(centre: Candidate, values: dict[str, Floats], count: int) -> tuple[Floats, Mask]:
    """The following stockpiles make the least sum of change² / share that brings the total and the sieves right.

    With no sieve on an axis, that keeps them in proportion.
    """
    plant = centre.plant
    shares = np.tile(centre.shares, (count, 1))
    rows = [np.ones(len(plant.names))]
    wanted = [np.full(count, 100.0)]
    for name, each in values.items():
        if opening := sieve_opening(name):
            rows.append(plant.gradation.at(opening) / 100)
            wanted.append(each)
        elif name != BINDER:
            shares[:, plant.columns.index(name)] = each
    effects = np.array(rows)  # (conditions, stockpiles)
    goals = np.column_stack(wanted)
    freedom = np.sqrt(centre.shares * following(centre, tuple(values)))
    shares += (goals - shares @ effects.T) @ np.linalg.pinv(effects * freedom).T * freedom
    is_met = (np.abs(shares @ effects.T - goals) < _TOLERANCE).all(axis=1)
    return shares, is_met & (shares > -_TOLERANCE).all(axis=1)


def _free_mixes(centre: Candidate, values: dict[str, Floats], pb: Floats) -> tuple[Cases, Mask]:
    """Between the sieves that are moved, the size fractions keep their proportions."""
    count = len(pb)
    gradation = centre.case.mix.gradation
    moved = sorted((name for name in values if name != BINDER), key=centre.__getitem__)
    before = np.array([0, *(centre[name] for name in moved), 100])
    after = np.column_stack([np.zeros(count), *(values[name] for name in moved), np.full(count, 100.0)])
    is_possible = np.diff(after).min(axis=1) > 0
    after = np.where(is_possible[:, None], after, before)
    weights = np.array([np.interp(gradation.passing[0], before, unit) for unit in np.eye(len(before))])

    repeated = centre.case.take(np.zeros(count, np.intp))
    held = {name: repeated[name] for name in ("va_pct", "gsb", "gse", "gb")}
    mix = replace(
        repeated.mix,
        gradation=Gradation(gradation.openings, np.round(after @ weights, 6)),
        volumetrics=volumetrics.complete(held | {BINDER: pb}, count),
    )
    return replace(repeated, mix=mix), is_possible
