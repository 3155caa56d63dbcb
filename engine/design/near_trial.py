"""The volumetrics of blends near a trial batch, estimated from what it and any further batches measured."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Floats
from ..asphalt import volumetrics
from ..asphalt.gradation import Gradation
from ..asphalt.vma_change import Blends, Estimate, VmaEstimator
from .brief import Brief


class NearTrial:
    """For a brief with a trial batch. Shares are (blends, stockpiles), and `gsb` has an entry for each stockpile."""

    def __init__(self, brief: Brief, gradation_of: Callable[[Floats], Gradation], gsb: Floats) -> None:
        assert brief.trial
        self.brief = brief
        self.gradation_of = gradation_of
        self.gsb = gsb
        batches = (brief.trial, *brief.batches)
        shares = _in_order([batch.shares for batch in batches], [pile.name for pile in brief.stockpiles])
        vma = np.array([batch.vma_for(brief.va_pct) for batch in batches])
        self.estimator = VmaEstimator.fitted(Blends(shares, gradation_of(shares)), vma, brief.nmas_mm)
        self._scatter = self.vma(shares[:1]).deviation[0]
        pb = np.array([brief.trial.binder_for(brief.va_pct)])
        at_design = volumetrics.complete(self._known(shares[:1], vma[:1]) | {"pb_pct": pb}, 1)
        # In cm³ for each gram of aggregate. It is below zero if the batch's figures contradict each other.
        self.absorbed = float(1 / at_design["gsb"][0] - 1 / at_design["gse"][0])

    def vma(self, shares: Floats) -> Estimate:
        """Each blend's VMA at design voids."""
        return self.estimator.at(Blends(shares, self.gradation_of(shares)))

    def volumetrics(self, shares: Floats) -> dict[str, Floats]:
        """Each blend's air voids, VMA, Gsb and Gb."""
        return self._known(shares, self.vma(shares).value.round(6))

    def binder(self, known: dict[str, Floats]) -> Floats:
        """Pb, in %, that leaves design voids in these `volumetrics`, with as much absorbed as in the trial batch."""
        gse = 1 / (1 / known["gsb"] - self.absorbed)
        return volumetrics.binder_for(known["vma_pct"] - known["va_pct"], known | {"gse": gse})

    def cautious_vma(self, shares: Floats) -> Floats:
        """The estimate, less the doubt that moving from a batch adds to it, up to the brief's margin on VMA."""
        estimate = self.vma(shares)
        doubt = np.sqrt(np.maximum(estimate.deviation**2 - self._scatter**2, 0))
        return np.asarray(estimate.value - np.minimum(doubt, self.brief.vma_margin))

    def _known(self, shares: Floats, vma_pct: Floats) -> dict[str, Floats]:
        return {
            "va_pct": np.full(len(shares), self.brief.va_pct),
            "vma_pct": vma_pct,
            "gsb": volumetrics.blend_gravity(shares, self.gsb),
            "gb": np.full(len(shares), self.brief.binder.gb),
        }


def _in_order(blends: Sequence[dict[str, float]], names: list[str]) -> Floats:
    shares = np.array([[blend.get(name, 0.0) for name in names] for blend in blends])
    return np.asarray(100 * shares / shares.sum(axis=1, keepdims=True))
