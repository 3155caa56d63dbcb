"""A brief as a search problem: its variables, the mixes that they stand for, and the constraints on those."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from ..asphalt import volumetrics
from ..asphalt.binder import Binder, MeasuredBinder, ViscosityBinder
from ..asphalt.mix import Cases, Mix
from ..asphalt.specification import Limit, m323
from ..errors import InputError, NoDesignError
from ..glossary import CONDITION, label, quantity, sieve_opening
from ..learning.inputs import LOAD, SHEAR
from ..learning.model import Model
from ..learning.predictors import Mean
from .brief import Brief
from .free_gradation import FreeGradation
from .profiler import extras_of

REGION, CEILING, SMOOTHNESS = "the valid region", "the stiffest training mix", "a smooth gradation"


@dataclass(frozen=True)
class Appraisal:
    """A row a candidate."""

    log_mpa: Floats  # (candidates, targets)
    distance: Floats  # the farthest of its targets, in the valid region
    roughness: Floats
    violations: dict[str, Floats]  # by the constraint's name, zero where it holds

    @property
    def violation(self) -> Floats:
        return np.sum(list(self.violations.values()), axis=0)


class DesignSpace:
    """Air voids are fixed and Vbe is free. VMA, VFA and the binder content follow from them."""

    def __init__(self, brief: Brief, model: Model[Any]) -> None:
        _check_model(brief, model)
        self.brief, self.model = brief, model
        size = m323().size(brief.nmas_mm)
        if not size.va_pct[0] <= brief.va_pct <= size.va_pct[1]:
            raise NoDesignError(
                f"No mix with {brief.va_pct:g}% air voids meets M 323, which designs this size at "
                f"{size.va_pct[0]:g} to {size.va_pct[1]:g}%."
            )
        self.limits = [limit for limit in size.limits(brief.esals_million) if limit.rule != "va_pct"]
        self.shapes = FreeGradation(size, list(filter(None, map(sieve_opening, model.predictor.inputs.names))))
        self.extras = extras_of(model)
        self.reach = 1.0 if brief.strict else model.region.near_scale
        self.grades = () if brief.binder.free else _allowed_grades(brief)
        spans = [_vbe_span(self.limits, brief.va_pct)]
        if brief.binder.free:
            spans += [model.region.ranges.get(SHEAR[0], (0.0, 1.0)), model.region.ranges.get(SHEAR[1], (45.0, 45.0))]
            if brief.binder.max_g_sin_delta_kpa:
                self.limits.append(Limit("g_sin_delta_kpa", high=brief.binder.max_g_sin_delta_kpa))
        self._binders = ViscosityBinder.from_grades(*(self.grades or brief.binder_grades))
        self.low = np.concatenate([self.shapes.low, [low for low, _ in spans]])
        self.high = np.concatenate([self.shapes.high, [high for _, high in spans]])
        loads = [
            [None if brief.binder.free else getattr(target, name) for target in brief.targets] for name in CONDITION
        ]
        self.loads = np.array(loads, dtype=float)

    def recipes(self, points: Floats, grade: Ints) -> Cases:
        """The mixes that (candidates, variables) stand for, at the first target's load."""
        brief, count, sieves = self.brief, len(points), len(self.shapes.low)
        fixed = {"va_pct": brief.va_pct, "gsb": brief.gsb, "gse": brief.gse, "gb": brief.binder.gb}
        known = {name: np.full(count, value) for name, value in fixed.items()} | {"vbe_pct": points[:, sieves]}
        binder: Binder = self._binders.take(grade)
        if brief.binder.free:
            unknown = np.full(count, np.nan)
            binder = MeasuredBinder(10 ** points[:, -2], points[:, -1], unknown, unknown, unknown, binder)
        mix = Mix(self.shapes.gradation(points[:, :sieves]), volumetrics.complete(known, count), binder)
        columns = self.extras | dict(zip(CONDITION, self.loads[:, 0], strict=True))
        return Cases(mix, {name: np.full(count, value) for name, value in columns.items()})

    def appraise(self, points: Floats, grade: Ints, caution: float = 1.0) -> Appraisal:
        """With `caution` at 1, each limit is drawn in a little, so that a design still passes once it is rounded."""
        recipes = self.recipes(points, grade)
        cases = recipes if self.loads.shape[1] == 1 else recipes.at(*self.loads)
        log_mpa = self.model.fitted(cases).reshape(len(points), -1)
        distance = self.model.region.distance(cases).reshape(len(points), -1).max(axis=1)
        above = log_mpa - self.model.ceiling.at(cases).reshape(len(points), -1)
        roughness, unsmooth = self.shapes.shape(recipes.mix.gradation)
        violations = {
            REGION: np.maximum(distance / self.reach - 1 + 2e-3 * caution, 0),
            CEILING: 10 * np.maximum(above + 1e-4 * caution, 0).sum(axis=1),
            SMOOTHNESS: np.maximum(unsmooth - 0.01 * (1 - caution), 0),
        }
        for limit in self.limits:
            if limit.low < limit.high:
                step = 10.0 ** -(quantity(limit.rule).decimals or 0)  # of the last digit shown
                values, clear = recipes[limit.rule], caution * step
                excess = np.maximum(limit.low + clear - values, values - limit.high + clear * (limit.high != 100))
                scale = limit.high if limit.rule == "g_sin_delta_kpa" else 30 * step
                violations[f"the limit on {label(limit.rule)}"] = np.maximum(excess, 0) / scale
        return Appraisal(log_mpa, distance, roughness, violations)


def can_free_binder(model: Model[Any]) -> bool:
    """Whether the model sees the load only through |G*| and δ, as the paper's do."""
    inputs = model.predictor.inputs
    return inputs.uses_shear and not {*LOAD, "log_viscosity_60"} & set(inputs.names)


def _check_model(brief: Brief, model: Model[Any]) -> None:
    if not model.is_modulus:
        raise InputError(f"This model predicts {label(model.target)}. Designing needs a model of |E*|.")
    if isinstance(model.predictor, Mean):
        raise InputError("The mean curve ignores the recipe, so it cannot choose one. Use another model.")
    if brief.binder.free and not can_free_binder(model):
        raise InputError(
            f"{model.label} does not take |G*| and δ as inputs, so they cannot be left free. "
            "Use PCNN, PCR, Witczak 1-40D, Hirsch or Al-Khateeb."
        )


def _vbe_span(limits: list[Limit], va_pct: float) -> tuple[float, float]:
    """At fixed air voids, the limits on VMA and VFA are limits on Vbe."""
    vma, vfa = (next(limit for limit in limits if limit.rule == rule) for rule in ("vma_pct", "vfa_pct"))
    least, most = (va_pct * filled / (100 - filled) for filled in (vfa.low, vfa.high))
    if vma.low - va_pct >= most:
        raise NoDesignError(
            f"At {va_pct:g}% air voids, a VMA of {vma.low:g}% puts VFA above its limit of {vfa.high:g}%."
        )
    return max(least, vma.low - va_pct), most


def _allowed_grades(brief: Brief) -> tuple[str, ...]:
    limit, results = brief.binder.max_g_sin_delta_kpa, brief.binder.pav_g_sin_delta_kpa
    allowed = tuple(
        grade for grade in dict.fromkeys(brief.binder_grades) if not limit or results.get(grade, 0) <= limit
    )
    if not allowed:
        raise NoDesignError(f"Every binder's PAV G* sin δ is above the limit of {limit:,.0f} kPa.")
    return allowed
