"""Accuracy on other laboratories' data: `python -m benchmarks.other_accuracy DATA_FOLDER`."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from engine.asphalt.binders.aging import RTFO
from engine.data.dataset import Dataset
from engine.lab.binders.binder_curve import by_readings
from engine.lab.binders.grading import critical_temperatures, grading_readings
from engine.lab.master_curves.fitting import fit_curves
from engine.learning.predictors.kinds import KINDS
from engine.learning.training.comparison import compare
from engine.learning.training.metrics import rmse
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import prepare
from engine.output.text.markdown import markdown_table
from engine.reading.files import read_paths


def tank_binders(folder: Path) -> Dataset:
    sheet = read_paths([folder / "fhwa-binders" / "Data.xlsx"], ["HTPG"])
    return sheet.excluding("Recovered", "Not from the tank", np.flatnonzero(sheet.table["aging"] == "Recovered"))


def held_out(dataset: Dataset, target: str, heading: str) -> pd.Series:
    result = compare(prepare(dataset, Settings(target)))
    heading += f" ({len(result.training.target)} rows, {result.training.group_count} {result.training.group_word})"
    return (
        result.scores["rmse_log"].round(3).rename(heading).rename(lambda kind: KINDS[kind].label).rename_axis("Model")
    )


def grading_gaps(folder: Path) -> pd.Series:
    """Each continuous grade less the one that FHWA states."""
    sheet = read_paths([folder / "fhwa-binders" / "Data.xlsx"], ["HTPG"])
    readings, keys = grading_readings(sheet), ["binder_id", "aging_level", "specimen_id"]
    stated = sheet.table["continuous_high_c"].groupby([readings[key] for key in keys]).first()
    return critical_temperatures(readings).set_index(keys)["critical_c"] - stated


def binder_curves(folder: Path) -> pd.DataFrame:
    sweeps = read_paths([folder / "fhwa-binders" / "Data.xlsx"], ["Binder Frequency Sweep"])
    first = fit_curves(sweeps).beside(sweeps).query("specimen_id == 'Rep 1'")
    fits = np.log10(first["fitted_kpa"] / first["g_star_kpa"]).groupby(first["binder_id"]).apply(rmse)
    from_tank = []
    for _, own in grading_readings(tank_binders(folder)).groupby("binder_id"):
        aged = own[own["aging_level"] == RTFO]
        guessed = by_readings(own.drop(aged.index)).at(aged["temperature_c"].to_numpy())[0][0]
        from_tank += list(np.log10(aged["g_star_kpa"] / guessed))
    gaps = grading_gaps(folder)
    rows = {
        "CAM fit to replicate 1 of ten sweeps, RMSE": f"{fits.min():.3f} to {fits.max():.3f}",
        "Continuous grades within 0.3 °C of FHWA's": f"{(gaps.abs() <= 0.3).sum()} of {len(gaps)}",
        "RTFO |G*| from unaged readings alone, RMSE": f"{rmse(np.array(from_tank)):.3f}",
    }
    return pd.DataFrame(rows.items(), columns=["FHWA binders", "Result"])


def main(folder: Path) -> None:
    marshall = read_paths(list((folder / "marshall").glob("*.xlsx")))
    properties = [held_out(marshall, name, name.capitalize()) for name in ("stability", "flow")]
    binders = held_out(tank_binders(folder), "g_star_kpa", "Tank binders").reset_index()
    for table in (binders, binder_curves(folder), pd.concat(properties, axis=1).reset_index()):
        print(markdown_table(table), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
