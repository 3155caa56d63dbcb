"""Accuracy on whole held-out mixes: `python -m benchmarks.accuracy PUBLIC_FILE`. It prints Markdown tables."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fclusterdata

from engine.arrays import Floats, Mask
from engine.asphalt.mix import Cases
from engine.glossary import MODULUS
from engine.learning.anchoring import READING_NOISE, SWEEP_NOISE, anchor
from engine.learning.inputs import WITCZAK_SIEVES
from engine.learning.model import Model
from engine.learning.predictors.curve import fit_curve
from engine.learning.predictors.kinds import KINDS
from engine.learning.training.comparison import compare
from engine.learning.training.metrics import rmse
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import finish
from engine.learning.training.training_set import TrainingSet, prepare
from engine.learning.training.validation import rows_of
from engine.output.text.markdown import markdown_table
from engine.reading.files import read_paths

ROOM_C = 21.1
NOISE_DRAWS, LAB_DRAWS, LAB_SHIFT = 10, 40, 0.2


def single_mixes(training: TrainingSet) -> list[Mask]:
    return [training.groups == group for group in np.unique(training.groups)]


def families(training: TrainingSet) -> list[Mask]:
    """Gradations linked by steps of at most 2 points on every sieve, and mixes that share their moduli."""
    family = fclusterdata(training.cases.matrix(WITCZAK_SIEVES), 2.0 + 1e-6, "distance", "chebyshev", method="single")
    for mix in single_mixes(training):
        family[np.isin(family, family[mix])] = family[mix][0]
    return [family == number for number in np.unique(family)]


def from_the_recipe(training: TrainingSet) -> pd.DataFrame:
    by_mix, by_family = (compare(training, folds=folds(training)).scores for folds in (single_mixes, families))
    columns = {
        "Each mix left out": by_mix["rmse_log"].round(3),
        f"{len(families(training))} families left out": by_family["rmse_log"].round(3),
        "80/20 row split": by_mix["row_split_rmse_log"].round(3),
        "MAPE (%)": by_mix["mape_pct"].round(0),
        "Coverage (%)": by_mix["coverage_pct"].round(0),
    }
    return pd.DataFrame(columns, by_mix.index).rename(index=lambda kind: KINDS[kind].label).rename_axis("Model")


def curve_model(training: TrainingSet) -> Model[Any]:
    """Validated and calibrated on these mixes alone, with no term for other laboratories."""
    model = finish(compare(training, ["curve"]), ["curve"])["curve"]
    return replace(model, uncertainty=model.uncertainty.for_other_labs(0.0))


def with_moduli(cases: Cases, log_mpa: Floats) -> Cases:
    return Cases(cases.mix, {**cases.columns, MODULUS: 10**log_mpa})


def outcomes(model: Model[Any], cases: Cases) -> pd.DataFrame:
    value, low, high, _ = model.predict(cases)
    measured = cases[MODULUS]
    covered = (low <= measured) & (measured <= high)
    columns = {"squared": np.log10(measured / value) ** 2, "covered": covered, "width": np.log10(high / low) / 2}
    return pd.DataFrame(columns, pd.Index(cases["temperature_c"].round(1), name="Temperature (°C)"))


def summary(results: pd.DataFrame) -> pd.DataFrame:
    means = pd.concat([results.groupby(level=0).mean(), results.mean().to_frame("All").T])
    columns = {"RMSE": (means["squared"] ** 0.5).round(3), "coverage (%)": (100 * means["covered"]).round(0)}
    return pd.DataFrame(columns | {"half-width": means["width"].round(2)})


def anchored(training: TrainingSet) -> pd.DataFrame:
    """Each mix is predicted by a model that never saw it, and then given its own noisy sweep at room temperature."""
    rng, alone, given_sweep = np.random.default_rng(0), [], []
    for held in single_mixes(training):
        model = curve_model(training.take(rows_of(~held)))
        for name in np.unique(training.names[held]):
            mix = training.cases.take(rows_of(training.names == name))
            at_room = np.abs(mix["temperature_c"] - ROOM_C) < 1
            sweep, others = mix.take(rows_of(at_room)), mix.take(rows_of(~at_room))
            alone.append(outcomes(model, mix))
            for _ in range(NOISE_DRAWS):
                noise = rng.normal(0, SWEEP_NOISE) + rng.normal(0, READING_NOISE, len(sweep))
                given_sweep.append(
                    outcomes(anchor(model, with_moduli(sweep, np.log10(sweep[MODULUS]) + noise)), others)
                )
    parts = [summary(pd.concat(alone)).add_prefix("Recipe: "), summary(pd.concat(given_sweep)).add_prefix("Anchored: ")]
    return pd.concat(parts, axis=1).rename_axis("Temperature (°C)")


def new_laboratory(training: TrainingSet) -> pd.DataFrame:
    """15 mixes are made 0.2 stiffer in log. The prior sees none of them, 5 adapt it, and 10 score it."""
    rng, groups, rows = np.random.default_rng(0), np.unique(training.groups), []
    shifted = replace(training, target=training.target + LAB_SHIFT)
    for _ in range(LAB_DRAWS):
        adapting, scoring, others = (
            rows_of(np.isin(training.groups, part)) for part in np.split(rng.permutation(groups), [5, 15])
        )
        prior, tested = fit_curve(training.take(others)), shifted.take(scoring)
        fits = {
            "Not adapted": prior,
            "Adapted on 5": fit_curve(shifted.take(adapting), prior),
            "Those 5 alone": fit_curve(shifted.take(adapting)),
        }
        for name, curve in fits.items():
            errors = tested.target - curve.predict(tested.cases)
            rows.append((name, errors.mean(), abs(errors.mean()), rmse(errors), abs(errors.mean()) < LAB_SHIFT / 2))
    table = pd.DataFrame(
        rows, columns=["Model", "Mean bias", "Mean size of bias", "RMSE", "Share of draws with half removed"]
    )
    return table.groupby("Model", sort=False).mean().round(3)


def main(public_file: Path) -> None:
    training = prepare(read_paths([public_file]), Settings())
    for measure in (from_the_recipe, anchored, new_laboratory):
        print(markdown_table(measure(training).reset_index()), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
