"""A brief as a search problem: its variables, the mixes that they stand for, and the constraints on those."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt.binders.recycling import Virgins
from ...asphalt.mix import Cases
from ...asphalt.physical_limit import physical_limit_mpa
from ...asphalt.specifications.specification import Limit
from ...errors import InputError, NoDesignError
from ...glossary import CONDITION, label, quantity, sieve_opening
from ...learning.inputs import LOAD
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...units import System
from ...what_if.profiler import extras_of
from ..brief import Brief
from ..plant import Plant
from . import reasons
from .blends import Blends, share_limits
from .free_gradation import FreeMixes
from .linear import Polytope, Side, sides_of

_LOCK_ALLOWANCES = {"pb_pct": 0.05, "vma_pct": 0.15}  # and half a point on a sieve


@dataclass(frozen=True)
class Appraisal:
    """A row a candidate."""

    recipes: Cases
    log_mpa: Floats  # (candidates, targets)
    distance: Floats  # the farthest of its targets, in the valid region
    roughness: Floats
    excess: Floats  # (constraints, candidates), scaled: positive where one is broken, and negative by the room left

    @cached_property
    def violation(self) -> Floats:
        """Each candidate's total breach of the constraints: 0 if it meets them all."""
        return np.maximum(self.excess, 0).sum(axis=0)


class DesignSpace:
    """Air voids are fixed and the binder content is free. VMA and VFA follow from them."""

    def __init__(self, brief: Brief, model: Model[Any], system: System = "SI") -> None:
        _check_model(brief, model)
        self.brief = brief
        self.model = model
        self.virgins = Virgins(list(map(brief.binder.named, _allowed_grades(brief))))
        self.extras = {name: model.region.usual_value(name) for name in extras_of(model)}
        self.reach = 1.0 if brief.strict else model.region.near_scale
        loads = [[getattr(target, name) for target in brief.targets] for name in CONDITION]
        self.loads = np.array(loads, dtype=float) * (np.nan if brief.binder.free else 1)
        self.voids = np.array([target.va_pct for target in brief.targets], dtype=float)
        if set(LOAD) <= model.region.ranges.keys():
            beyond = model.region.load_distance(dict(zip(LOAD, (self.loads[0], np.log10(self.loads[1])), strict=True)))
            if (beyond > self.reach).any():
                raise NoDesignError(reasons.load_unseen(brief, int(beyond.argmax()), model.region.ranges, system))
        limits = _limits(brief)
        self.variables: Blends | FreeMixes
        if brief.stockpiles:
            needed = [*model.predictor.inputs.names, *(limit.rule for limit in limits), "passing_0.075"]
            plant = Plant(brief, filter(None, map(sieve_opening, needed)))
            limits += share_limits(brief, plant)
            if plant.has_rap:
                limits.append(Limit("binder_replacement_pct", high=min(brief.binder.max_replacement_pct, 99)))
            polytope = Polytope.of(plant, limits)
            if polytope.lowest(np.zeros(len(plant.names))) is None:
                raise NoDesignError(reasons.no_blend(*polytope.least_relaxation(), system))
            self.variables = Blends(plant, polytope, _vbe_span(limits, brief.va_pct), self.virgins)
        else:
            limits = [limit for limit in limits if limit.rule != "rap_pct"]
            self.variables = FreeMixes(brief, model, limits, _vbe_span(limits, brief.va_pct), self.virgins)
        self.low = self.variables.low
        self.high = self.variables.high
        self.sides = sides_of(limits)

    @property
    def constraints(self) -> list[Side | str]:
        """In the order of an appraisal's."""
        return [*self.sides, reasons.REGION, reasons.CEILING, reasons.PHYSICS, reasons.SMOOTHNESS, reasons.ABSORPTION]

    def recipes(self, points: Floats, grade: Ints) -> Cases:
        """The mixes that (candidates, variables) stand for, at design voids and the first target's load."""
        mixes = self.variables.mixes(points, grade)
        fixed = self.extras | dict(zip(CONDITION, self.loads[:, 0], strict=True))
        return Cases(
            mixes.mix, {**{name: np.full(len(points), value) for name, value in fixed.items()}, **mixes.columns}
        )

    def at_targets(self, recipes: Cases) -> Cases:
        """Each recipe at each target's load and voids, recipe by recipe."""
        cases = recipes if len(self.voids) == 1 else recipes.at(*self.loads)
        return cases.recompacted(np.tile(self.voids, len(recipes)))

    def appraise(self, points: Floats, grade: Ints, caution: float = 1.0) -> Appraisal:
        """Each point's moduli, and how it stands against every constraint.

        A free gradation is rounded when it is written down. With `caution` at 1, it still passes then.
        """
        caution = 1e-6 if self.variables.is_rounded else caution
        recipes = self.recipes(points, grade)
        cases = self.at_targets(recipes)
        log_mpa = self.model.fitted(cases).reshape(len(points), -1)
        distance = self.model.region.distance(cases).reshape(len(points), -1).max(axis=1)
        above = (log_mpa - self.model.ceiling.at(cases).reshape(len(points), -1)).max(axis=1)
        impossible = (log_mpa - np.log10(physical_limit_mpa(cases)).reshape(len(points), -1)).max(axis=1)
        roughness, unsmooth = self.variables.faults(recipes)
        signs, ends, steps, scales = self._sides
        clear = np.where((ends == 100) | self.variables.is_rounded, -1e-9, caution * steps)
        excess = (signs * (recipes.matrix([side.rule for side in self.sides]) - ends) + clear) / scales
        others = (
            distance / self.reach - 1 + 2e-3 * caution,
            10 * (above + 1e-4 * caution),
            3 * (impossible + 1e-4 * caution),
            np.where(unsmooth > 0, unsmooth - 0.01 * (1 - caution), -1),
            np.where(recipes["gsb"] > recipes["gse"] + 1e-9, recipes["gsb"] - recipes["gse"], -1),
        )
        return Appraisal(recipes, log_mpa, distance, roughness, np.vstack([excess.T, *others]))

    @cached_property
    def _sides(self) -> Floats:
        """Each side's sign and value, the last digit shown of its quantity, and the size of a gross breach."""
        steps = [10.0 ** -(quantity(side.rule).decimals or 0) for side in self.sides]
        rows = [
            (1 if side.is_most else -1, side.value, step, side.value if side.rule == "g_sin_delta_kpa" else 30 * step)
            for side, step in zip(self.sides, steps, strict=True)
        ]
        return np.array(rows).reshape(-1, 4).T


def can_free_binder(model: Model[Any]) -> bool:
    """Whether the model sees the load only through |G*| and δ, as the paper's do."""
    inputs = model.predictor.inputs
    return inputs.uses_shear and not {*LOAD, "log_viscosity_60"} & set(inputs.names)


def vma_margin(brief: Brief) -> float:
    """Seeking the cheapest or the stiffest blend would assume the least VMA for it, unless a batch has measured it."""
    return brief.vma_margin if brief.stockpiles and brief.goal in ("cheapest", "stiffest") and not brief.trial else 0.0


def _check_model(brief: Brief, model: Model[Any]) -> None:
    if not model.is_modulus:
        raise InputError(f"This model predicts {label(model.target)}. Designing needs a model of |E*|.")
    if KINDS[model.kind].role == "baseline":
        raise InputError(f"{model.label} ignores the recipe, so it cannot choose one. Use another model.")
    if "its_kpa" in model.predictor.inputs.names:
        raise InputError(
            f"{model.label} needs the tensile strength, which is not known until a mix is made. Use another model."
        )
    if brief.binder.free and not can_free_binder(model):
        raise InputError(
            f"{model.label} does not take |G*| and δ as inputs, so they cannot be left free. "
            "Use PCNN, PCR, Witczak 1-40D, Hirsch or Al-Khateeb."
        )


def _limits(brief: Brief) -> list[Limit]:
    limits = []
    for limit in brief.size.limits(brief.esals_million):
        if limit.rule != "va_pct":
            margin = vma_margin(brief) if limit.rule == "vma_pct" else 0.0
            limits.append(limit._replace(low=limit.low + margin))
        elif not limit.low <= brief.va_pct <= limit.high:
            raise NoDesignError(
                f"No mix with {brief.va_pct:g}% air voids meets {brief.standard.name}, which designs this size at "
                f"{limit.low:g} to {limit.high:g}%. For a modulus at in-place voids, set them on the target."
            )
    for name, value in brief.locked.items():
        allowance = _LOCK_ALLOWANCES.get(name, 0.5) + (0.1 if not brief.stockpiles else 0)
        limits.append(Limit(name, value - allowance, value + allowance))
    if brief.binder.free and brief.binder.max_g_sin_delta_kpa:
        limits.append(Limit("g_sin_delta_kpa", high=brief.binder.max_g_sin_delta_kpa))
    return limits


def _vbe_span(limits: list[Limit], va_pct: float) -> tuple[float, float]:
    """At fixed air voids, the limits on VMA and VFA are limits on Vbe. Where they conflict, it spans the gap."""
    as_vbe = {
        "vbe_pct": lambda vbe: vbe,
        "vma_pct": lambda vma: vma - va_pct,
        "vfa_pct": lambda vfa: va_pct * np.clip(vfa, 0, 99) / (100 - np.clip(vfa, 0, 99)),
    }
    spans = [(5.0, 20.0), *(as_vbe[each.rule](np.array(each[1:3])) for each in limits if each.rule in as_vbe)]
    least = max(low for low, _ in spans)
    most = min(high for _, high in spans)
    return min(least, most), max(least, most)


def _allowed_grades(brief: Brief) -> list[str]:
    limit = brief.binder.max_g_sin_delta_kpa
    results = brief.binder.pav_g_sin_delta_kpa
    if brief.binder.free:
        return list(brief.binder_grades[:1])
    allowed = [grade for grade in brief.binder_grades if not limit or results.get(grade, 0) <= limit]
    if not allowed:
        raise NoDesignError(f"Every binder's PAV G* sin δ is above the limit of {limit:,.0f} kPa.")
    return allowed
