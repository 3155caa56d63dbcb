"""The search's variables where there is no plant: a complete, smooth gradation, Vbe, and perhaps |G*| and δ."""

from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt import volumetrics
from ...asphalt.binders.binder import Binder, MeasuredBinder
from ...asphalt.binders.recycling import Virgins
from ...asphalt.gradation import Gradation, neighbour
from ...asphalt.mix import Cases, Mix
from ...asphalt.specifications.specification import Limit
from ...glossary import SIEVES, sieve_column, sieve_opening
from ...learning.inputs import SHEAR
from ...learning.model import Model
from ..brief import Brief

# The slope of log % passing against log opening. The maximum density line's is 0.45.
_SLOPES = (0.15, 1.3)
_SHARPEST_BEND = 0.45  # the change of slope from one sieve to the next
_CLEARANCE = 0.5  # below 90% on the sieve under the NMAS, so that rounding cannot change the size


class FreeGradation:
    """The variables are % passing on the control sieves and on those that the model sees.

    Every other sieve lies on the curve through them that bends least.
    """

    def __init__(self, nmas_mm: float, limits: list[Limit], seen_mm: list[float]) -> None:
        self.openings = tuple(SIEVES)
        openings = np.array(self.openings)
        bands = [(opening, each.low, each.high) for each in limits if (opening := sieve_opening(each.rule))]
        bands += [(nmas_mm, 90, 100), (neighbour(nmas_mm, -1), 0, 90 - _CLEARANCE), (0.075, 0, 100)]
        nearest = {float(openings[np.abs(np.log(openings / seen)).argmin()]) for seen in seen_mm}
        top = neighbour(nmas_mm, 2 if nmas_mm == 4.75 else 1)
        self._free = np.isin(openings, [*(band[0] for band in bands), *nearest]) & (openings < top)
        self._sloped = openings <= nmas_mm

        ratio = np.minimum(openings / nmas_mm, 1)
        low = 90 * ratio ** _SLOPES[1]
        high = 100 * ratio ** _SLOPES[0]
        for opening, least, most in bands:
            at = openings == opening
            low[at] = np.clip(low[at], least, most)
            high[at] = np.clip(high[at], least, most)
        self.low = low[self._free]
        self.high = high[self._free]

        steps = np.diff(np.log(openings[self._sloped]))
        self._to_slopes = np.diff(np.eye(len(openings))[self._sloped], axis=0) / steps[:, None]
        bends = np.diff(self._to_slopes, axis=0)
        self._between = self._sloped & ~self._free
        self._fill = -np.linalg.pinv(bends[:, self._between]) @ bends[:, self._free]

    def gradation(self, variables: Floats) -> Gradation:
        """The whole gradation that each row of variables stands for."""
        passing = np.full((len(variables), len(self.openings)), 100.0)
        passing[:, self._free] = variables
        passing[:, self._between] = np.exp(np.log(variables) @ self._fill.T)
        return Gradation(self.openings, passing)

    def shape(self, gradation: Gradation) -> tuple[Floats, Floats]:
        """How much each curve bends, and by how much it falls short of being smooth."""
        slopes = np.log(gradation.passing) @ self._to_slopes.T
        bends = np.diff(slopes, axis=1)
        faults = (
            _SLOPES[0] - slopes,
            slopes - _SLOPES[1],
            np.abs(bends) - _SHARPEST_BEND,
            np.diff(gradation.passing) / 10,
        )
        return (bends**2).sum(axis=1), np.maximum(np.hstack(faults), 0).sum(axis=1)


class FreeMixes:
    """A point is % passing on the free sieves, then Vbe, then log |G*| and δ if the brief leaves those free."""

    is_rounded = False

    def __init__(
        self, brief: Brief, model: Model[Any], limits: list[Limit], vbe_span: tuple[float, float], virgins: Virgins
    ) -> None:
        self.brief = brief
        self.virgins = virgins
        locks = [Limit(name, value, value) for name, value in brief.locked.items()]
        seen = list(filter(None, map(sieve_opening, model.predictor.inputs.names)))
        self.shapes = FreeGradation(brief.nmas_mm, limits + locks, seen)
        spans = [vbe_span]
        if brief.binder.free:
            spans += [model.region.ranges.get(SHEAR[0], (0.0, 1.0)), model.region.ranges.get(SHEAR[1], (45.0, 45.0))]
        self.low = np.concatenate([self.shapes.low, [low for low, _ in spans]])
        self.high = np.concatenate([self.shapes.high, [high for _, high in spans]])
        self.visible = dict.fromkeys(map(sieve_column, SIEVES), 2.0) | {"vbe_pct": 0.4}
        self.visible |= {"log_g_star": 0.15} if brief.binder.free else {}

    def starts(self, rng: np.random.Generator, shape: tuple[int, int]) -> Floats:
        """Random points to start from, anywhere within the bounds."""
        return rng.uniform(self.low, self.high, (*shape, len(self.low)))

    def mixes(self, points: Floats, grade: Ints) -> Cases:
        """The mix that each point stands for. A locked Pb or VMA takes the place of its Vbe."""
        brief = self.brief
        count = len(points)
        sieves = len(self.shapes.low)
        fixed = {"va_pct": brief.va_pct, "gsb": brief.gsb, "gse": brief.gse, "gb": brief.binder.gb}
        known = {name: np.full(count, value) for name, value in fixed.items()}
        if "pb_pct" in brief.locked:
            known["pb_pct"] = np.full(count, brief.locked["pb_pct"])
        elif "vma_pct" in brief.locked:
            known["vma_pct"] = np.full(count, brief.locked["vma_pct"])
        else:
            known["vbe_pct"] = points[:, sieves]
        binder: Binder = self.virgins.alone.take(grade)
        if brief.binder.free:
            unknown = np.full(count, np.nan)
            binder = MeasuredBinder(10 ** points[:, -2], points[:, -1], unknown, unknown, unknown, binder)
        return Cases(Mix(self.shapes.gradation(points[:, :sieves]), volumetrics.complete(known, count), binder), {})

    def faults(self, mixes: Cases) -> tuple[Floats, Floats]:
        """Each gradation's roughness, and by how much it falls short of being smooth."""
        return self.shapes.shape(mixes.mix.gradation)
