"""The search's results as designs: complete, predicted, checked and ranked."""

from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt import volumetrics
from ..asphalt.binders.binder import ViscosityBinder
from ..asphalt.binders.grades import grade_name
from ..asphalt.binders.to_table import own_binder_columns
from ..asphalt.mix import Cases
from ..asphalt.specifications.checks import check
from ..asphalt.specifications.specification import Limit, Specification
from ..glossary import CONDITION, COST, SHARE, in_order, sieve_column, sieve_opening
from ..learning.kinship import resolution
from ..learning.model import Model
from ..learning.uncertainty import chance_between
from .brief import Brief
from .plant import HandBlend, Plant
from .search.blends import Blends
from .search.space import DesignSpace


@dataclass(frozen=True, eq=False)
class Designs:
    brief: Brief
    model: Model[Any]
    table: pd.DataFrame  # a row a design, at the first target
    at_targets: pd.DataFrame  # a row a design and target
    checks: pd.DataFrame  # as `check` gives them, with `mix_id`
    reachable: Floats  # (2, targets), in MPa
    history: Floats  # (generations, runs): the best so far in the goal's own terms, or NaN
    at_ceiling: bool  # whether the stiffest training mix is what holds the first design back
    unresolved: bool  # whether their moduli differ by less than the model can resolve

    @property
    def plant(self) -> Plant:
        """The plant of the brief that was searched."""
        return Plant(self.brief)

    def only(self, name: str) -> pd.DataFrame:
        """The table's row for the design of this name."""
        return self.table[self.table["mix_id"] == name]

    def as_blend(self, name: str) -> HandBlend:
        """This design as a blend that can be edited by hand."""
        shares = dict(zip(self.plant.names, self.shares(name).tolist(), strict=True))
        row = self.only(name).iloc[0]
        return HandBlend(shares, float(row["pb_pct"]), row.get("virgin_grade", row["binder_grade"]))

    def shares(self, name: str) -> Floats:
        """Each stockpile's share of this design, in %, in the plant's order."""
        return self.only(name)[self.plant.columns].to_numpy(float)[0]

    def checked_against(self, specification: Specification) -> "Designs":
        """The same mixes, with their checks made again under these limits."""
        brief = self.brief.model_copy(update={"specification": specification})
        return replace(self, brief=brief, checks=_checks(brief, self.table))

    def renamed(self, stockpiles: dict[str, str], binders: dict[str, str]) -> "Designs":
        """The same mixes, with new names for some of their materials. Each dictionary goes from old name to new."""
        table = self.table.rename(columns={SHARE + old: SHARE + new for old, new in stockpiles.items()})
        for column in table.columns.intersection(["binder_grade", "virgin_grade"]):
            table[column] = table[column].replace(binders)
        return replace(self, brief=self.brief.renamed(stockpiles, binders), table=table)


def describe_designs(
    space: DesignSpace, points: Floats, grade: Ints, history: Floats, reachable: Floats, noun: str = "Design"
) -> Designs:
    """`points` come best first."""
    brief, model = space.brief, space.model
    order, unresolved = _ranking(space, points, grade)
    recipes, grade = space.recipes(points[order], grade[order]), grade[order]
    names = [f"{noun} {number}" for number in range(1, len(order) + 1)]
    at_targets = _at_targets(space, recipes, names)
    first = at_targets.iloc[:: len(brief.targets)].reset_index(drop=True)
    table = _recipe_table(space, recipes, grade).assign(**first.drop(columns="window_margin_pct"))
    if model.simulated:
        table["simulated"] = "true"

    checks = _checks(brief, table)
    leader = space.at_targets(recipes.take(np.zeros(1, np.intp)))
    at_ceiling = bool(model.ceiling.at(leader)[0] - model.fitted(leader)[0] < 2e-3)
    table = table[in_order(list(table))]
    return Designs(brief, model, table, at_targets, checks, reachable, history, at_ceiling, unresolved)


def _checks(brief: Brief, table: pd.DataFrame) -> pd.DataFrame:
    """Against the specification, and the limits that the brief adds to it."""
    also = []
    if brief.binder.max_g_sin_delta_kpa:
        fatigue = "g_sin_delta_kpa" if brief.binder.free else "pav_g_sin_delta_kpa"
        also.append(Limit(fatigue, high=brief.binder.max_g_sin_delta_kpa))
    if "binder_replacement_pct" in table and brief.binder.max_replacement_pct < 100:
        also.append(Limit("binder_replacement_pct", high=brief.binder.max_replacement_pct))
    checks = check(Cases.from_table(table), brief.standard, brief.esals_million, tuple(also))
    checks.insert(0, "mix_id", table["mix_id"].to_numpy()[checks.pop("mix")])
    return checks


def _ranking(space: DesignSpace, points: Floats, grade: Ints) -> tuple[Ints, bool]:
    """Where the model cannot tell their moduli apart, cost decides, and then the room left within the limits."""
    appraisal, order = space.appraise(points, grade), np.arange(len(points))
    recipes, gaps = appraisal.recipes, np.abs(appraisal.log_mpa - appraisal.log_mpa[0]).max(axis=1)
    unresolved = bool((gaps < resolution(space.model, recipes, recipes.take(0 * order))).all())
    if unresolved and space.brief.goal in ("target", "stiffest"):
        judged = [not side.rule.startswith(SHARE) and side.value != 100 for side in space.sides]
        tightest = appraisal.excess[: len(judged)][judged].max(axis=0, initial=-1)
        is_later = order > 0 if space.brief.goal == "stiffest" else order < 0
        order = np.lexsort((tightest, np.nan_to_num(recipes[COST]).round(1), is_later))
    return order, unresolved and len(order) > 1


def _recipe_table(space: DesignSpace, recipes: Cases, grade: Ints) -> pd.DataFrame:
    brief, blends = space.brief, space.variables if isinstance(space.variables, Blends) else None
    columns = [*map(sieve_column, recipes.mix.gradation.openings), *volumetrics.NAMES, *space.extras]
    columns += ["g_star_kpa", "binder_phase_deg"] if brief.binder.free else []
    if blends:
        columns += [*blends.plant.columns, COST, *["rap_pct", "binder_replacement_pct"] * blends.plant.has_rap]
    columns = list(dict.fromkeys(columns))
    table = pd.DataFrame(recipes.matrix(columns), columns=columns).assign(nmas_mm=brief.nmas_mm)
    if blends and any(sieve_opening(side.rule) for side in space.sides):
        table["in_control_pct"] = blends.plant.in_control(recipes.matrix(blends.plant.columns))
    return table if brief.binder.free else table.assign(**_binder_columns(space, recipes, grade))


def _binder_columns(space: DesignSpace, recipes: Cases, grade: Ints) -> dict[str, Any]:
    """Whatever gives `predict` the binder that the search used."""
    binders = [space.virgins.binders[each] for each in grade]
    names = [each.name for each in binders]
    binder = cast(ViscosityBinder, recipes.mix.binder)
    columns: dict[str, Any] = {"binder_grade": names}
    if isinstance(space.variables, Blends) and space.variables.plant.has_rap:
        plant = space.variables.plant
        has_rap = recipes["rap_pct"] > 0
        blends = [grade_name(*each) for each in recipes.matrix(["blended_high_c", "blended_low_c"]).tolist()]
        columns |= {"virgin_grade": names, "blended_grade": blends}
        if "rap_pct" in space.model.predictor.inputs.names:  # its rows are written as its training rows were
            binder = binder.before_rap()
            columns |= _rap_columns(plant, recipes)
        elif has_rap.any():
            # A blend that rounds to the virgin grade is named apart from it, or it would be blended again.
            distinct = [f"{blend} (RAP)" if blend == name else blend for blend, name in zip(blends, names, strict=True)]
            columns |= {"binder_grade": np.where(has_rap, distinct, names), **own_binder_columns(binder)}
    if any(each.source for each in binders):
        columns |= own_binder_columns(binder)
    if results := space.brief.binder.pav_g_sin_delta_kpa:  # a virgin binder's test says nothing of its blend
        columns["pav_g_sin_delta_kpa"] = np.where(
            recipes["rap_pct"] > 0, np.nan, [results.get(each, np.nan) for each in names]
        )
    return columns


def _rap_columns(plant: Plant, recipes: Cases) -> dict[str, Any]:
    """Each design's RAP stockpiles as one, where it uses any."""
    shares = recipes.matrix(plant.columns)
    raps = [plant.rap_of(own) if used else None for own, used in zip(shares, recipes["rap_pct"] > 0, strict=True)]
    return {
        "rap_pb_pct": [rap.pb_pct if rap else np.nan for rap in raps],
        "rap_grade": [grade_name(rap.high_c, rap.low_c) if rap else None for rap in raps],
    }


def _at_targets(space: DesignSpace, recipes: Cases, names: list[str]) -> pd.DataFrame:
    brief, cases = space.brief, space.at_targets(recipes)
    value, low, high, distance = space.model.predict(cases)
    targets = list(brief.targets)
    if brief.goal == "stiffest":
        targets[0] = targets[0].model_copy(update={"e_star_mpa": None})
    least, most = np.tile([target.window(brief.tolerance_pct) for target in targets], (len(names), 1)).T
    is_open = np.tile([not (each.e_star_mpa or each.min_mpa or each.max_mpa) for each in targets], len(names))
    table = pd.DataFrame({
        "mix_id": np.repeat(names, len(targets)),
        **{name: cases[name] for name in CONDITION},
        "in_place_va_pct": np.tile(space.voids, len(names)),
        "predicted_mpa": value, "low_mpa": low, "high_mpa": high, "region": space.model.region.grade(distance),
        "in_window_pct": np.where(is_open, np.nan, 100 * chance_between(*np.log10([value, high, least, most]))),
        "window_margin_pct": np.where(is_open, np.nan, 100 * np.minimum(value / least - 1, 1 - value / most)),
    })  # fmt: skip
    return table.drop(columns=["in_place_va_pct"] * bool(np.isnan(space.voids).all()))
