"""What one cheap test adds to the modulus model, and how well it knows the difference between two mixes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from engine.arrays import Floats, Mask
from engine.asphalt.mix import Cases
from engine.glossary import CONDITION, MODULUS
from engine.learning.anchoring import anchor
from engine.learning.files.model_file import shipped_model
from engine.learning.kinship import difference_deviation, resolution
from engine.learning.model import Model
from engine.learning.training.comparison import compare
from engine.learning.training.metrics import rmse
from engine.learning.training.trainer import finish
from engine.learning.training.training_set import TrainingSet
from engine.learning.training.validation import rows_of
from engine.learning.uncertainty import READING_NOISE, SWEEP_NOISE
from engine.methods.normal import NORMAL_90
from engine.reading.files import read_paths
from models.laboratories import Laboratory, brazil_table, by_value, ncat_table
from models.reference import reference_model, strength_relation

_ROOM_C = (15, 27)
_KANSAS_MIX = {"va_pct": 7.0, "vbe_pct": 10.2, "binder_grade": "PG 64-22"}  # its own recipe is unknown


@dataclass(frozen=True)
class Outcome:
    errors: Floats  # predicted less measured, in log
    is_held: Mask  # by the 90% interval
    half_widths: Floats

    @classmethod
    def of_all(cls, outcomes: list["Outcome"]) -> "Outcome":
        return cls(*(np.concatenate([vars(each)[name] for each in outcomes]) for name in vars(outcomes[0])))

    @property
    def rmse(self) -> float:
        return rmse(self.errors)

    @property
    def coverage_pct(self) -> float:
        return 100 * float(self.is_held.mean())

    @property
    def text(self) -> str:
        return f"{self.rmse:.3f} ({self.errors.mean():+.2f}), {self.coverage_pct:.0f}%"


def outcome(model: Model[Any], cases: Cases) -> Outcome:
    value, low, high = np.log10(model.predict(cases)[:3])
    measured = np.log10(cases[MODULUS])
    return Outcome(value - measured, (low <= measured) & (measured <= high), (high - low) / 2)


def without(name: str, pooled: TrainingSet, laboratories: list[Laboratory]) -> Model[Any]:
    return reference_model(pooled, [each for each in laboratories if each.name != name])


def raw_sweeps(table: pd.DataFrame) -> Iterator[tuple[Cases, Cases]]:
    """Each specimen's sweep at room temperature, and all its mix's readings at the other temperatures."""
    is_at_room = table["temperature_c"].between(*_ROOM_C)
    for (mix, _), sweep in table[is_at_room].groupby(["mix_id", "specimen_id"]):
        yield Cases.from_table(sweep), Cases.from_table(table[~is_at_room & (table["mix_id"] == mix)])


def after_sweeps(model: Model[Any], sweeps: list[tuple[Cases, Cases]]) -> Outcome:
    return Outcome.of_all([outcome(anchor(model, sweep), others) for sweep, others in sweeps])


def kansas_table(data: Path) -> pd.DataFrame:
    readings = read_paths(sorted((data / "ampt-kansas").glob("*.csv"))).table
    return readings[["specimen_id", *CONDITION, MODULUS]].assign(mix_id="Kansas", **_KANSAS_MIX)


def with_a_sweep(data: Path, pooled: TrainingSet, laboratories: list[Laboratory]) -> pd.DataFrame:
    """No model but the shipped one has seen the laboratory that it is scored on."""
    kansas = kansas_table(data)
    columns = {
        "NCAT": list(raw_sweeps(ncat_table(data))),
        "Kansas": list(raw_sweeps(kansas)),
        "Public, simulated noise": list(_noisy_sweeps(laboratories[0].training)),
    }
    table: dict[str, dict[str, str]] = {}
    for title, sweeps in columns.items():
        name = title.partition(",")[0]
        others = pooled.take(rows_of(~np.isin(pooled.names, [*_mixes_of(name, laboratories)])))
        models = {
            "Shipped model": shipped_model(),
            "Curve model, laboratory left out": without(name, pooled, laboratories),
            "Mean curve, laboratory left out": finish(compare(others, ["mean"]), ["mean"])["mean"],
            "Hirsch": shipped_model("hirsch"),
        }
        table[title] = {
            "Shipped model, no sweep": Outcome.of_all([outcome(shipped_model(), rest) for _, rest in sweeps]).text
        }
        for label, model in models.items():
            for_others = replace(model, uncertainty=model.uncertainty.for_other_labs(1.0))
            table[title][label] = after_sweeps(for_others, sweeps).text
    return pd.DataFrame(table).rename_axis("Model")


def _mixes_of(name: str, laboratories: list[Laboratory]) -> set[str]:
    return {mix for each in laboratories if each.name == name for mix in each.training.names}


def _noisy_sweeps(training: TrainingSet) -> Iterator[tuple[Cases, Cases]]:
    """These moduli are smoothed, so a test's noise is added to each sweep."""
    rng = np.random.default_rng(0)
    is_at_room = pd.Series(training.cases["temperature_c"]).between(*_ROOM_C).to_numpy()
    for mix in by_value(training.names):
        sweep = training.cases.take(rows_of(mix & is_at_room))
        noise = rng.normal(0, SWEEP_NOISE) + rng.normal(0, READING_NOISE, len(sweep))
        noisy = Cases(sweep.mix, {**sweep.columns, MODULUS: sweep[MODULUS] * 10**noise})
        yield noisy, training.cases.take(rows_of(mix & ~is_at_room))


def with_strength(data: Path, pooled: TrainingSet, laboratories: list[Laboratory]) -> pd.DataFrame:
    """Brazil's 94 mixes, each taken as Pen 60-70. The model has seen none, and the relation none of the same blend.

    Scatter is what is left once the laboratory's mean error at each load is taken away.
    """
    model = without("Brazil", pooled, laboratories)
    table = brazil_table(data).assign(binder_grade="Pen 60-70")
    outcomes: dict[str, list[Outcome]] = {"Recipe alone": [], "With tensile strength": []}
    for blend, mixes in table.groupby("blend"):
        relation = strength_relation(table[table["blend"] != blend])
        for _, mix in mixes.groupby("mix_id"):
            cases = Cases.from_table(mix)
            strength = Cases.from_table(mix.head(1).drop(columns=[*CONDITION, MODULUS]))
            outcomes["Recipe alone"].append(outcome(model, cases))
            outcomes["With tensile strength"].append(outcome(anchor(model, strength, relation=relation), cases))
    rows = {}
    for name, found in outcomes.items():
        errors = np.array([each.errors for each in found])
        whole = Outcome.of_all(found)
        rows[name] = {
            "Scatter": round(rmse((errors - errors.mean(axis=0)).ravel()), 3),
            "RMSE (bias), coverage": whole.text,
            "Half-width": round(float(whole.half_widths.mean()), 2),
        }
    return pd.DataFrame.from_dict(rows, "index").rename_axis("Given")


def differences(pooled: TrainingSet, laboratories: list[Laboratory]) -> pd.DataFrame:
    """Pairs of mixes with one gradation, by a model that has not seen their laboratory."""
    rows = {}
    for laboratory in laboratories:
        model, training = without(laboratory.name, pooled, laboratories), laboratory.training
        # NCAT's three are one mix at three densities.
        families = [np.ones(len(training.target), bool)] if laboratory.name == "NCAT" else laboratory.families
        pairs = pd.concat([_pairs(model, training.take(rows_of(family))) for family in families])
        rows[laboratory.name] = {
            "Pairs": pairs["pair"].nunique(),
            "RMSE of the difference": round(rmse(pairs["miss"].to_numpy()), 3),
            "Coverage (%)": round(100 * (pairs["miss"].abs() <= pairs["with noise"]).mean()),
            "Half-width": round(pairs["half-width"].mean(), 2),
            "Half-width of one mix": round(outcome(model, training.cases).half_widths.mean(), 2),
        }
    return pd.DataFrame.from_dict(rows, "index").rename_axis("Laboratory")


def _pairs(model: Model[Any], family: TrainingSet) -> pd.DataFrame:
    """A row for each two mixes and each load that both were tested at."""
    cases = family.cases
    readings = pd.DataFrame(cases.matrix(CONDITION), columns=list(CONDITION))
    readings = readings.assign(mix=family.names, error=model.fitted(cases) - family.target, row=np.arange(len(cases)))
    means = readings.groupby(["mix", *CONDITION]).agg({"error": "mean", "row": "first"})
    tables = [pd.DataFrame({name: [] for name in ("pair", "miss", "half-width", "with noise")})]
    for first, second in combinations(np.unique(family.names), 2):
        both = means.loc[first].join(means.loc[second], how="inner", rsuffix=" of other")
        one, other = cases.take(both["row"].to_numpy()), cases.take(both["row of other"].to_numpy())
        columns = {
            "pair": f"{first} {second}",
            "miss": (both["error"] - both["error of other"]).to_numpy(),
            "half-width": NORMAL_90 * difference_deviation(model, one, other),
            "with noise": resolution(model, one, other),
        }
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables)
