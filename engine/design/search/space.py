"""A brief as a search problem: its variables, the mixes that they stand for, and the constraints on those."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ...arrays import Floats, Ints
from ...asphalt.binders.recycling import Virgins, meets_grade
from ...asphalt.mix import Cases
from ...asphalt.physical_limit import physical_limit_mpa
from ...errors import InputError, NoDesignError
from ...glossary import CONDITION, label, quantity, sieve_opening
from ...learning.inputs import LOAD
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...units import System
from ...what_if.profiler import extras_of
from ..aggregate import PROPERTIES
from ..brief import Brief
from ..plant import Plant
from ..property_limits import beyond_regions, with_properties
from . import reasons
from .blends import Blends
from .free_gradation import FreeMixes
from .limits import Side, limits_of, sides_of, vbe_span
from .linear import Polytope

_GROSS_BREACHES = {"in_control_pct": 100.0, "bins": 3.0} | dict.fromkeys(PROPERTIES, 5.0)
_MOST_AT_ONCE = 20_000  # mixes at a condition. More would only take more memory.


@dataclass(frozen=True)
class Appraisal:
    """A row a candidate."""

    recipes: Cases
    log_mpa: Floats  # (candidates, targets). It and `distance` are 0 if the brief does not seek stiffness.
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
        self.system = system
        self.extras = {name: model.region.usual_value(name) for name in extras_of(model)}
        self.reach = 1.0 if brief.strict else model.region.near_scale
        loads = [[getattr(target, name) for target in brief.conditions] for name in CONDITION]
        self.loads = np.array(loads, dtype=float) * (np.nan if brief.binder.free else 1)
        self.voids = np.array([target.va_pct for target in brief.conditions], dtype=float)
        self.plant = None
        if brief.stockpiles:
            needed = [*(limit.rule for limit in brief.control_points.values()), *brief.locked, "passing_0.075"]
            needed += model.predictor.inputs.names if brief.seeks_stiffness else ()
            needed += [name for each in brief.properties for name in each.model.predictor.inputs.names]
            self.plant = Plant(brief, filter(None, map(sieve_opening, needed)))
        self.limits = limits_of(brief, self.plant)
        self.sides = sides_of(self.limits + [each.limit for each in brief.properties])
        if self.plant:
            self.sides = _without_obstructive(self.plant, self.sides)

    @cached_property
    def virgins(self) -> Virgins:
        """The binders that are offered, but for those that could never meet the brief."""
        return Virgins(list(map(self.brief.binder.named, _allowed_grades(self.brief))))

    @cached_property
    def variables(self) -> Blends | FreeMixes:
        """Raises `NoDesignError` if it is plain already that no mix can meet the brief."""
        self._check_loads()
        if reason := reasons.no_room_for_binder(self.brief, self.limits, self.system):
            raise NoDesignError(reason)
        span = vbe_span(self.limits, self.brief.va_pct)
        if self.plant is None:
            return FreeMixes(self.brief, self.model, self.limits, span, self.virgins)
        polytope = Polytope.of(self.plant, self.sides)
        if polytope.is_empty:
            raise NoDesignError(reasons.no_blend(*polytope.least_relaxation(), self.system))
        return Blends(self.plant, polytope, span, self.virgins)

    @property
    def low(self) -> Floats:
        """Each variable's lower bound."""
        return self.variables.low

    @property
    def high(self) -> Floats:
        """Each variable's upper bound."""
        return self.variables.high

    @property
    def most_at_once(self) -> int:
        """How many points to appraise in one call."""
        return _MOST_AT_ONCE // len(self.voids)

    @property
    def constraints(self) -> list[Side | str]:
        """In the order of an appraisal's."""
        of_the_modulus = [reasons.REGION, reasons.CEILING, reasons.PHYSICS]
        return [*self.sides, *of_the_modulus, reasons.SMOOTHNESS, reasons.ABSORPTION, reasons.OWN_REGION]

    def recipes(self, points: Floats, grade: Ints) -> Cases:
        """The mixes that (candidates, variables) stand for, at design voids and the first target's load."""
        return self.loaded(self.variables.mixes(points, grade))

    def loaded(self, mixes: Cases) -> Cases:
        """At the first target's load, with the usual value of any other input that the model takes."""
        fixed = self.extras | dict(zip(CONDITION, self.loads[:, 0], strict=True))
        filled = {name: np.full(len(mixes), value) for name, value in fixed.items()}
        cases = Cases(mixes.mix, {**filled, **mixes.columns})
        return with_properties(self.brief.properties, cases, extrapolating=True)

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
        roughness, unsmooth = self.variables.faults(recipes)
        count = len(points)
        log_mpa: Floats = np.zeros((count, len(self.voids)))
        distance = np.zeros(count)
        above = impossible = np.full(count, -1.0)
        if self.brief.seeks_stiffness:
            cases = self.at_targets(recipes)
            log_mpa = self.model.fitted(cases).reshape(count, -1)
            distance = self.model.region.distance(cases).reshape(count, -1).max(axis=1)
            above = (log_mpa - self.model.ceiling.at(cases).reshape(count, -1)).max(axis=1)
            impossible = (log_mpa - np.log10(physical_limit_mpa(cases)).reshape(count, -1)).max(axis=1)
        others = (
            distance / self.reach - 1 + 2e-3 * caution,
            10 * (above + 1e-4 * caution),
            3 * (impossible + 1e-4 * caution),
            np.where(unsmooth > 0, unsmooth - 0.01 * (1 - caution), -1),
            np.where(recipes["gsb"] > recipes["gse"] + 1e-9, recipes["gsb"] - recipes["gse"], -1),
            beyond_regions(self.brief.properties, recipes) + 2e-3 * caution,
        )
        excess = np.vstack([self.excess_of_sides(recipes, caution), *others])
        return Appraisal(recipes, log_mpa, distance, roughness, excess)

    def excess_of_sides(self, recipes: Cases, caution: float = 0.0) -> Floats:
        """As an appraisal's, for `sides` alone. A limit on what cannot be worked out, such as TSR, is never broken."""
        signs, ends, steps, scales = self._sides[..., None]
        clear = np.where((ends == 100) | (self.plant is not None), -1e-7, caution * steps)
        values = np.array([self.value(recipes, side) for side in self.sides]).reshape(-1, len(recipes))
        excess = (signs * (values - ends) + clear) / scales
        return np.where(np.isnan(excess), -1, excess)

    def value(self, recipes: Cases, side: Side) -> Floats:
        """What is held to a limit. An untested stockpile must not hide a poor one, so the tested must pass alone."""
        rule = side.rule
        if self.plant and self.plant.near_trial and rule == "vma_pct" and not side.is_most:
            return self.plant.near_trial.cautious_vma(recipes.matrix(self.plant.columns))
        if self.plant and rule in self.plant.properties:
            return self.plant.properties[rule].of_the_tested(recipes.matrix(self.plant.columns))
        return recipes[rule]

    def _check_loads(self) -> None:
        region = self.model.region
        if not self.brief.seeks_stiffness or not set(LOAD) <= region.ranges.keys():
            return
        beyond = region.load_distance(dict(zip(LOAD, (self.loads[0], np.log10(self.loads[1])), strict=True)))
        if (beyond > self.reach).any():
            raise NoDesignError(reasons.load_unseen(self.brief, int(beyond.argmax()), region.ranges, self.system))

    @cached_property
    def _sides(self) -> Floats:
        """Each side's sign and value, the last digit shown of its quantity, and the size of a gross breach."""
        rows = []
        for side in self.sides:
            step = 10.0 ** -(quantity(side.rule).decimals or 0)
            gross = side.value if side.rule == "g_sin_delta_kpa" else _GROSS_BREACHES.get(side.rule, 30 * step)
            if any(each.name == side.rule for each in self.brief.properties):  # whose scale may be any
                gross = 0.3 * (abs(side.value) or 1)
                step = gross / 60
            rows.append((1 if side.is_most else -1, side.value, step, gross))
        return np.array(rows).reshape(-1, 4).T


def can_free_binder(model: Model[Any]) -> bool:
    """Whether the model sees the load only through |G*| and δ, as the paper's do."""
    inputs = model.predictor.inputs
    return inputs.uses_shear and not {*LOAD, "log_viscosity_60"} & set(inputs.names)


def _check_model(brief: Brief, model: Model[Any]) -> None:
    if not model.is_modulus:
        raise InputError(f"This model predicts {label(model.target)}. Designing needs a model of |E*|.")
    if KINDS[model.kind].role == "baseline" and brief.seeks_stiffness:
        raise InputError(f"{model.label} ignores the recipe, so it cannot choose one. Use another model.")
    if "its_kpa" in model.predictor.inputs.names and brief.seeks_stiffness:
        raise InputError(
            f"{model.label} needs the tensile strength, which is not known until a mix is made. Use another model."
        )
    if brief.binder.free and not can_free_binder(model):
        raise InputError(
            f"{model.label} does not take |G*| and δ as inputs, so they cannot be left free. "
            "Use PCNN, PCR, Witczak 1-40D, Hirsch or Al-Khateeb."
        )


def _without_obstructive(plant: Plant, sides: list[Side]) -> list[Side]:
    """A property that some stockpiles lack cannot be judged, so it must not be what leaves no blend at all."""
    partly_known = [name for name, each in plant.properties.items() if each.needs_test.any()]
    kept = [side for side in sides if side.rule not in partly_known]
    if len(kept) == len(sides) or not Polytope.of(plant, sides).is_empty:
        return sides
    for side in sides:
        if side.rule in partly_known and not Polytope.of(plant, [*kept, side]).is_empty:
            kept.append(side)
    return kept


def _allowed_grades(brief: Brief) -> list[str]:
    limit = brief.binder.max_g_sin_delta_kpa
    results = brief.binder.pav_g_sin_delta_kpa
    if brief.binder.free:
        return list(brief.binder_grades[:1])
    allowed = [grade for grade in brief.binder_grades if not limit or results.get(grade, 0) <= limit]
    if not allowed:
        raise NoDesignError(f"Every binder's PAV G* sin δ is above the limit of {limit:,.0f} kPa.")
    required_c = brief.required_c
    if required_c and not any(pile.pb_pct for pile in brief.stockpiles):
        allowed = [name for name in allowed if meets_grade(np.array(brief.binder.named(name).temperatures), required_c)]
    if not allowed:
        raise NoDesignError(reasons.no_grade(brief))
    return allowed
