"""The search's results as designs: distinct, complete, predicted and checked."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt import volumetrics
from ..asphalt.checks import check
from ..asphalt.mix import Cases
from ..asphalt.specification import Limit, m323
from ..glossary import CONDITION, SIEVES, in_order, sieve_column
from ..learning.model import Model
from .brief import Brief
from .space import DesignSpace

_SIEVE_COLUMNS = [sieve_column(opening) for opening in SIEVES]
# Two designs differ visibly if they differ by this much in any one thing, or in their grade.
_VISIBLE = dict.fromkeys(_SIEVE_COLUMNS, 2.0) | {"vbe_pct": 0.4, "log_g_star": 0.15}


@dataclass(frozen=True)
class Designs:
    brief: Brief
    model: Model[Any]
    table: pd.DataFrame  # a row a design, at the first target
    at_targets: pd.DataFrame  # a row a design and target
    checks: pd.DataFrame  # as `check` gives them, with `mix_id`
    reachable: Floats  # (2, targets), in MPa
    history: Floats  # (generations, runs): the stiffest so far in MPa, or the search's cost for a target
    at_ceiling: bool  # whether the stiffest training mix is what holds the first design back


def describe_designs(space: DesignSpace, points: Floats, grade: Ints, reachable: Floats, history: Floats) -> Designs:
    """`points` come best first."""
    brief, model = space.brief, space.model
    chosen = _distinct(space.recipes(points, grade), grade, brief.designs)
    recipes, names = space.recipes(points[chosen], grade[chosen]), [f"Design {n}" for n in range(1, len(chosen) + 1)]
    columns = [*_SIEVE_COLUMNS, *volumetrics.NAMES, *space.extras, *CONDITION]
    columns += ["g_star_kpa", "binder_phase_deg"] if brief.binder.free else []
    table = pd.DataFrame(recipes.matrix(columns), columns=columns).assign(mix_id=names, nmas_mm=brief.nmas_mm)
    if not brief.binder.free:
        table["binder_grade"] = np.array(space.grades)[grade[chosen]]
        if brief.binder.pav_g_sin_delta_kpa:
            table["pav_g_sin_delta_kpa"] = table["binder_grade"].map(brief.binder.pav_g_sin_delta_kpa).astype(float)
    if model.simulated:
        table["simulated"] = "true"

    cases = recipes.at(*space.loads)
    prediction = model.predict(cases)
    at_targets = pd.DataFrame({
        "mix_id": np.repeat(names, len(brief.targets)),
        **{name: cases[name] for name in CONDITION},
        "predicted_mpa": prediction.value, "low_mpa": prediction.low, "high_mpa": prediction.high,
        "region": model.region.grade(prediction.distance),
    })  # fmt: skip
    first = at_targets.iloc[:: len(brief.targets), 3:].reset_index(drop=True)
    table = pd.concat([table[in_order(list(table))], first], axis=1)

    fatigue = "g_sin_delta_kpa" if brief.binder.free else "pav_g_sin_delta_kpa"
    also = (Limit(fatigue, high=limit),) if (limit := brief.binder.max_g_sin_delta_kpa) else ()
    checks = check(Cases.from_table(table), m323(), brief.esals_million, also)
    checks.insert(0, "mix_id", np.array(names)[checks.pop("mix")])
    at_ceiling = bool(model.ceiling.at(recipes)[0] - model.fitted(recipes)[0] < 2e-3)
    return Designs(brief, model, table, at_targets, checks, reachable, history, at_ceiling)


def _distinct(recipes: Cases, grade: Ints, wanted: int) -> list[int]:
    """The best, and then each time the one farthest from those chosen, while any differs visibly."""
    traits = np.nan_to_num(recipes.matrix(list(_VISIBLE))) / np.array(list(_VISIBLE.values()))
    gaps = np.dstack([np.abs(traits[:, None] - traits), 3.0 * (grade[:, None] != grade)])
    chosen = [0]
    while len(chosen) < wanted and (visible := gaps[chosen].max(axis=2).min(axis=0) >= 1).any():
        chosen.append(int((visible * np.linalg.norm(gaps[chosen], axis=2).min(axis=0)).argmax()))
    return chosen
