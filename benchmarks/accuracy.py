"""The modulus model's accuracy: `python -m benchmarks.accuracy DATA`. It prints Markdown tables."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from engine.arrays import Floats
from engine.asphalt.binders.grades import GRADE_NAMES
from engine.asphalt.mix import Cases
from engine.learning.files.model_file import shipped_model
from engine.learning.inputs import LOAD, WITCZAK_SIEVES
from engine.learning.model import Model
from engine.learning.predictors.curve_fitting import fit_curve
from engine.learning.predictors.equations import PUBLISHED, Mean
from engine.learning.predictors.kinds import KINDS
from engine.learning.training.comparison import compare
from engine.learning.training.metrics import rmse
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import TrainingSet, prepare
from engine.learning.training.validation import rows_of
from engine.output.text.markdown import markdown_table
from engine.reading.files import read_paths
from engine.what_if.scenario import Scenario
from models.laboratories import (
    Laboratory,
    brazil_table,
    by_value,
    gradation_families,
    public_file,
    read_laboratories,
    training_set_of,
)
from models.reference import common_curve, reference_model

from .anchored_accuracy import differences, outcome, with_a_sweep, with_strength

THREE_EQUATIONS = ("witczak-1-37a", "witczak-1-40d", "hirsch")
LAB_DRAWS = 40

# Where a laboratory gives no gradation, Witczak's equations are given a typical one of its mixes' size.
_TYPICAL_PASSING = {"Brazil": (100.0, 79.0, 53.0, 5.2), "NCAT": (100.0, 96.0, 66.0, 6.0)}


def grade_effects(model: Model[Any]) -> pd.DataFrame:
    """How far the effect of each grade, against PG 64-22, lies outside the span of three published equations'."""
    grades = [name for name in GRADE_NAMES if name.startswith("PG") and 52 <= int(name[3:5]) <= 82]
    temperatures, frequencies = (grid.ravel() for grid in np.meshgrid([4.0, 10, 21, 30, 40], [0.1, 1, 10]))
    mix = Scenario().as_row().drop(columns="binder_grade")
    cases = Cases.from_table(mix.merge(pd.DataFrame({"binder_grade": grades}), how="cross"))
    cases = cases.at(temperatures, frequencies)

    def effects(of: Model[Any]) -> Floats:
        fitted = of.fitted(cases).reshape(len(grades), -1)
        return fitted - fitted[grades.index("PG 64-22")]

    published = np.array([effects(shipped_model(name)) for name in THREE_EQUATIONS])
    own = effects(model)
    outside = np.abs(own - np.clip(own, published.min(axis=0), published.max(axis=0)))
    at_room = (temperatures == 21) & (frequencies == 10)
    columns = {
        "Effect at 21 °C and 10 Hz (%)": 100 * (10 ** own[:, at_room][:, 0] - 1),
        "Equations, from (%)": 100 * (10 ** published.min(axis=0)[:, at_room][:, 0] - 1),
        "To (%)": 100 * (10 ** published.max(axis=0)[:, at_room][:, 0] - 1),
    }
    table = pd.DataFrame(columns, pd.Index(grades, name="Grade")).round()
    return table.assign(**{"Furthest outside, in log": outside.max(axis=1).round(3)})


def with_a_gradation(laboratory: Laboratory) -> Cases:
    cases = laboratory.training.cases
    if laboratory.name not in _TYPICAL_PASSING:
        return cases
    passing = np.tile(_TYPICAL_PASSING[laboratory.name], (len(cases), 1))
    gradation = Cases.from_table(pd.DataFrame(passing, columns=list(WITCZAK_SIEVES))).mix.gradation
    return Cases(replace(cases.mix, gradation=gradation), cases.columns)


def each_laboratory(pooled: TrainingSet, laboratories: list[Laboratory]) -> pd.DataFrame:
    """The shipped model has seen all three. Every other row is of a model that has not seen the one scored."""
    table: dict[str, dict[str, str]] = {}
    for laboratory in laboratories:
        others = [each for each in laboratories if each is not laboratory]
        training, graded = laboratory.training, with_a_gradation(laboratory)
        column = {
            "Shipped model, in sample": outcome(shipped_model(), training.cases).text,
            "Curve model, laboratory left out": outcome(reference_model(pooled, others), training.cases).text,
        }
        others_rows = pooled.take(rows_of(~np.isin(pooled.names, training.names)))
        rivals = {"Mean curve, laboratory left out": Mean.fit(others_rows).predict(training.cases)}
        rivals |= {KINDS[name].label: shipped_model(name).fitted(graded) for name in PUBLISHED}
        for name, predicted in rivals.items():
            errors = predicted - training.target
            column[name] = f"{rmse(errors):.3f} ({errors.mean():+.2f})"
        table[laboratory.name] = column
    return pd.DataFrame(table).rename_axis("Model")


def top_of_the_interval() -> float:
    """In MPa, for the example mix at -10 °C and 25 Hz."""
    return float(shipped_model().predict(Scenario().changed(temperature_c=-10, frequency_hz=25).case).high[0])


def on_the_public_mixes(training: TrainingSet, kinds: list[str] | None = None) -> pd.DataFrame:
    """Trained on those alone, with no help from the reference model."""
    families = gradation_families(training)
    by_mix, by_family = (
        compare(training, kinds, folds=folds).scores for folds in (by_value(training.groups), families)
    )
    columns = {
        f"{len(families)} families left out": by_family["rmse_log"].round(3),
        "Each mix left out": by_mix["rmse_log"].round(3),
        "80/20 row split": by_mix["row_split_rmse_log"].round(3),
    }
    return pd.DataFrame(columns, by_family.index).rename(index=lambda kind: KINDS[kind].label).rename_axis("Model")


def on_brazil(data: Path, kinds: tuple[str, ...] = ("curve", "mean", "extra-trees")) -> pd.DataFrame:
    """All 94 mixes, whose binders are known only by their class, with whole blends held out."""
    table = brazil_table(data).drop(columns=["binder_grade", "binder_id"])
    blends = by_value(table["blend"].to_numpy(str))
    added = {"Volumetrics": (), "With binder class": ("binder_class",), "And strength": ("binder_class", "its_kpa")}
    scores = {}
    for name, more in added.items():
        training = training_set_of(table, ("va_pct", "vma_pct", *LOAD, *more))
        scores[name] = compare(training, kinds, folds=blends).scores["rmse_log"].round(3)
    return pd.DataFrame(scores).rename(index=lambda kind: KINDS[kind].label).rename_axis("Model")


def adapting(laboratories: list[Laboratory]) -> pd.DataFrame:
    """A model of the other two laboratories is adapted on some of the public families, and scored on the rest."""
    public, *others = laboratories
    training = replace(public.training, recipe_inputs=(*WITCZAK_SIEVES, "va_pct", "vma_pct"))
    prior = common_curve(others)
    rng = np.random.default_rng(0)
    errors: dict[int, list[Floats]] = {count: [] for count in (0, 1, 3, 8)}
    for _ in range(LAB_DRAWS):
        families = rng.permutation(np.array(public.families))
        scored = training.take(rows_of(families[max(errors) :].sum(axis=0) > 0))
        for count, found in errors.items():
            curve = fit_curve(training.take(rows_of(families[:count].sum(axis=0) > 0)), prior) if count else prior
            found.append(curve.predict(scored.cases) - scored.target)
    rows = {
        count: (rmse(np.concatenate(found)), np.mean([abs(each.mean()) for each in found]))
        for count, found in errors.items()
    }
    table = pd.DataFrame.from_dict(rows, "index", columns=["RMSE", "Mean size of bias"])
    return table.round(3).rename_axis("Families adapted on")


def main(data: Path) -> None:
    pooled, laboratories = read_laboratories(data)
    grades = grade_effects(shipped_model())
    worst = grades["Furthest outside, in log"]
    print(f"Of {len(grades)} grades, {worst.idxmax()} is the furthest outside, by {worst.max()}.")
    print(f"The interval at -10 °C reaches {top_of_the_interval():,.0f} MPa.\n")
    for measure in (
        lambda: grades.loc[["PG 52-34", "PG 58-28", "PG 64-34", "PG 70-22", "PG 82-22"]],
        lambda: each_laboratory(pooled, laboratories),
        lambda: with_a_sweep(data, pooled, laboratories),
        lambda: with_strength(data, pooled, laboratories),
        lambda: differences(pooled, laboratories),
        lambda: on_brazil(data),
        lambda: adapting(laboratories),
        lambda: on_the_public_mixes(prepare(read_paths([public_file(data)]), Settings())),
    ):
        print(markdown_table(measure().reset_index()), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
