"""The search's results as designs: complete, predicted, checked and ranked."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt import volumetrics
from ..asphalt.binders.binder import ViscosityBinder
from ..asphalt.binders.grades import grade_name
from ..asphalt.binders.recycling import Virgins
from ..asphalt.binders.to_table import own_binder_columns
from ..asphalt.mix import Cases
from ..asphalt.specifications.specification import Specification
from ..glossary import CONDITION, COST, SHARE, in_order, sieve_column
from ..learning.kinship import resolution
from ..learning.model import Model
from ..learning.standing import standing_label
from ..learning.uncertainty import chance_between
from .brief import Brief
from .judging import blend_checks
from .plant import HandBlend, Plant
from .property_limits import check_inputs
from .rap_limits import rap_range
from .search.space import DesignSpace


@dataclass(frozen=True, eq=False)
class Designs:
    brief: Brief
    model: Model[Any]
    table: pd.DataFrame  # a row a design, at the first target
    at_targets: pd.DataFrame  # a row a design and target
    checks: pd.DataFrame  # as `check` gives them, with `mix_id`
    reachable: Floats  # (2, targets), in MPa, or NaN where the goal did not need it
    history: Floats  # (generations, runs): the best so far in the goal's own terms, or NaN. Empty if exact.
    at_ceiling: bool  # whether the stiffest training mix is what holds the first design back
    unresolved: bool  # whether their moduli differ by less than the model can resolve

    @cached_property
    def plant(self) -> Plant:
        """The plant of the brief that was searched."""
        return Plant(self.brief)

    @cached_property
    def mixes(self) -> Cases:
        """The designs, with all that a rule could limit."""
        return _mixes_in(self.brief, self.table)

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

    def checked_against(self, specification: Specification | None) -> "Designs":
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
    space: DesignSpace,
    points: Floats,
    grade: Ints,
    history: Floats,
    reachable: Floats,
    noun: str = "Design",
    labels: list[str] | None = None,
) -> Designs:
    """`points` come best first. `labels` say whether each is coarse, intermediate or fine, and name trial blends."""
    brief, model = space.brief, space.model
    order, unresolved = _ranking(space, points, grade)
    recipes, grade = space.recipes(points[order], grade[order]), grade[order]
    names = [f"{noun} {number}" for number in range(1, len(order) + 1)]
    if labels and brief.goal == "trials":
        names = labels
    at_targets = _at_targets(space, recipes, names)
    first = at_targets.iloc[:: len(brief.conditions)].reset_index(drop=True)
    table = _recipe_table(space, recipes, grade).assign(**first.drop(columns="window_margin_pct"))
    if labels:
        table["trial_blend"] = labels
    table["vma_basis"] = "estimated" if brief.trial else "assumed"
    check_inputs(brief.properties, recipes)
    for limit in brief.properties:  # under names that `check` does not take for results
        predicted = limit.predict(recipes)
        for end, values in (("predicted", predicted.value), ("low", predicted.low), ("high", predicted.high)):
            table[f"{end}_{limit.name}"] = values
        if limit.is_set:
            table[f"chance_{limit.name}_pct"] = limit.chance_pct(predicted)
    if model.simulated or any(limit.model.simulated for limit in brief.properties):
        table["simulated"] = "true"

    checks = _checks(brief, table)
    leader = space.at_targets(recipes.take(np.zeros(1, np.intp)))
    at_ceiling = brief.seeks_stiffness and bool(model.ceiling.at(leader)[0] - model.fitted(leader)[0] < 2e-3)
    # The table is printed and saved on its own, so each row says how far its model can be trusted.
    table = table[in_order(list(table))].assign(standing=standing_label(model.standing))
    return Designs(brief, model, table, at_targets, checks, reachable, history, at_ceiling, unresolved)


def _checks(brief: Brief, table: pd.DataFrame) -> pd.DataFrame:
    """Against the specification, and the limits that the brief adds to it."""
    checks = blend_checks(brief, _mixes_in(brief, table))
    checks.insert(0, "mix_id", table["mix_id"].to_numpy()[checks.pop("mix")])
    return checks


def _mixes_in(brief: Brief, table: pd.DataFrame) -> Cases:
    """The table's designs, as the plant makes them if there is one."""
    if not brief.stockpiles:
        return Cases.from_table(table)
    plant = Plant(brief)
    grades = table["virgin_grade" if "virgin_grade" in table else "binder_grade"]
    virgins = Virgins([brief.binder.named(grade) for grade in grades])
    known = {name: table[name].to_numpy(float) for name in volumetrics.NAMES if name in table}
    blends = plant.mixes(table[plant.columns].to_numpy(float), known, virgins, np.arange(len(table)))
    tests = {name: table[name].to_numpy(float) for name in table.columns.intersection(["pav_g_sin_delta_kpa"])}
    return Cases(blends.mix, {**blends.columns, **tests})


def _ranking(space: DesignSpace, points: Floats, grade: Ints) -> tuple[Ints, bool]:
    """Where the model cannot tell their moduli apart, cost decides, and then the room left within the limits."""
    order = np.arange(len(points))
    if space.brief.goal not in ("target", "stiffest"):
        return order, False
    appraisal = space.appraise(points, grade)
    recipes, gaps = appraisal.recipes, np.abs(appraisal.log_mpa - appraisal.log_mpa[0]).max(axis=1)
    unresolved = bool((gaps < resolution(space.model, recipes, recipes.take(0 * order))).all())
    if unresolved:
        of_the_standard = {
            limit.rule for limit in space.brief.size.limits(space.brief.esals_million) if limit.low < 100
        }
        judged = [side.rule in of_the_standard for side in space.sides]
        tightest = appraisal.excess[: len(judged)][judged].max(axis=0, initial=-1)
        is_later = order > 0 if space.brief.goal == "stiffest" else order < 0
        order = np.lexsort((tightest, np.nan_to_num(recipes[COST]).round(1), is_later))
    return order, unresolved and len(order) > 1


def _recipe_table(space: DesignSpace, recipes: Cases, grade: Ints) -> pd.DataFrame:
    brief = space.brief
    plant = space.plant
    columns = [*map(sieve_column, recipes.mix.gradation.openings), *volumetrics.NAMES, *space.extras]
    columns += ["g_star_kpa", "binder_phase_deg"] if brief.binder.free else []
    if plant:
        columns += [*plant.columns, COST, "gsa"]
        columns += ["rap_pct", "binder_replacement_pct"] if plant.has_rap else []
        columns += [name for name in plant.properties if np.isfinite(recipes[name]).any()]
        columns += ["in_control_pct"] if plant.control_points else []
    columns = list(dict.fromkeys(columns))
    table = pd.DataFrame(recipes.matrix(columns), columns=columns).assign(nmas_mm=brief.nmas_mm)
    if plant:
        shares = recipes.matrix(plant.columns)
        table["trial_pb_pct"] = plant.trial_binder(shares)
        if plant.near_trial:
            estimate = plant.near_trial.vma(shares)
            table = table.assign(vma_low_pct=estimate.low, vma_high_pct=estimate.high)
    return table if brief.binder.free else table.assign(**_binder_columns(space, recipes, grade))


def _binder_columns(space: DesignSpace, recipes: Cases, grade: Ints) -> dict[str, Any]:
    """Whatever gives `predict` the binder that the search used."""
    binders = [space.virgins.binders[each] for each in grade]
    names = [each.name for each in binders]
    binder = cast(ViscosityBinder, recipes.mix.binder)
    columns: dict[str, Any] = {"binder_grade": names}
    if (plant := space.plant) and plant.has_rap:
        has_rap = recipes["rap_pct"] > 0
        blends = [grade_name(*each) for each in recipes.matrix(["blended_high_c", "blended_low_c"]).tolist()]
        columns |= {"virgin_grade": names, "blended_grade": blends}
        mixes = zip(names, recipes.matrix(plant.columns), recipes["pb_pct"], strict=True)
        columns["most_rap_pct"] = [span.most_pct if (span := rap_range(plant, *mix)) else np.nan for mix in mixes]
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
    targets = list(brief.conditions)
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
