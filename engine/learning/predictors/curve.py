"""The curve model: the binder's physics, and learned departures from it.

Published relations give a mix's whole master curve from its binder's. So a model that has seen one binder still
answers rightly for another. Only the departures are learned: the laboratory's own, and then the recipe's.
"""

from dataclasses import dataclass, replace

import numpy as np

from ...arrays import Floats
from ...asphalt import micromechanics
from ...asphalt.binders import deviations
from ...asphalt.makeup import ASSUMED, ESSENTIALS, makeup_of
from ...asphalt.mix import Cases
from ...glossary import sieve_opening
from ..inputs import LOAD, Inputs
from .whole_curve import MOVED, WholeCurve, levelled_off

# Standard deviations of log |E*|, added for what a case does not state. docs/modulus-model.md gives their basis.
_FOR_A_MISSING_SIEVE = 0.03
_FOR_AN_ASSUMED_VMA = 0.03
_MODULUS_PER_BINDER = 0.5  # d log|E*| / d log|G*|, about its greatest along the curve


@dataclass(frozen=True)
class Curve(WholeCurve):
    essentials: tuple[str, ...]  # those of ESSENTIALS that its data gave, and that a case must give
    refinements: tuple[str, ...]  # inputs with a learned effect. A sieve that a case lacks has none.
    centre: Floats  # (refinements,)
    spread: Floats  # (refinements,)
    base: Floats  # the departures of the central recipe
    effects: Floats  # (refinements, 3)
    phase_terms: Floats
    adapted: bool

    @property
    def inputs(self) -> Inputs:
        return Inputs(tuple(dict.fromkeys((*self.refinements, *self.essentials, *LOAD))))

    @property
    def optional(self) -> tuple[str, ...]:
        """The inputs that a case may lack: its sieves, unless the model has nothing else to go by."""
        return tuple(filter(sieve_opening, self.refinements)) if self.essentials else ()

    @property
    def assumed(self) -> list[str]:
        """What its training mixes were taken to have, because they did not say."""
        return [text for name, text in ASSUMED.items() if name not in self.essentials]

    def features(self, cases: Cases) -> Floats:
        """The refinements as they act, (cases, refinements)."""
        return np.nan_to_num(levelled_off(cases.matrix(self.refinements), self.centre, self.spread))

    def parameters(self, cases: Cases) -> Floats:
        moves = np.zeros((len(self.base), len(cases)))
        moves[:MOVED] = (self.features(cases) @ self.effects).T
        return self.base[:, None] + moves

    def log_modulus(self, parameters: Floats, cases: Cases, faster_by: float = 0.0) -> Floats:
        makeup = makeup_of(cases)
        return micromechanics.log_modulus(parameters, replace(makeup, log_frequency=makeup.log_frequency + faster_by))

    def top(self, parameters: Floats) -> Floats:
        return micromechanics.HIGHEST + parameters[0]

    def log_reduced(self, cases: Cases) -> Floats:
        return micromechanics.log_reduced_frequency(self.base, makeup_of(cases))

    def moved(self, by: Floats) -> "Curve":
        return replace(self, base=self.base + by)

    def variance_of_gaps(self, cases: Cases) -> Floats:
        """The variance in log |E*| that comes of what each case leaves unsaid."""
        variance = np.isnan(cases.matrix(self.optional)).sum(axis=1) * _FOR_A_MISSING_SIEVE**2
        if ESSENTIALS.vma in self.essentials:
            variance = variance + np.isnan(cases["vma_pct"]) * _FOR_AN_ASSUMED_VMA**2
        if ESSENTIALS.binder in self.essentials:  # the held-out errors include those of a binder known by its grade
            beyond_a_grade = np.fmax(cases.mix.binder.uncertainty() ** 2 - deviations.GRADE**2, 0)
            variance = variance + _MODULUS_PER_BINDER**2 * beyond_a_grade
        return variance
