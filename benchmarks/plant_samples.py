"""What plant samples can teach of cracking and rutting: `python -m benchmarks.plant_samples DATA_FOLDER`.

The file does not say which mix design a sample is of, so recipes are told apart in two ways. The strict way holds out
together all samples of one mix type, RAP content, binder grade and number of gyrations. The loose way parts those by
the aggregate properties that were copied from the design, and may leave one plant's mix on both sides of a fold.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from engine.glossary import label
from engine.learning.predictors.kinds import KINDS
from engine.learning.training.comparison import compare
from engine.learning.training.metrics import rmse
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import finish
from engine.learning.training.training_set import prepare
from engine.output.text.markdown import markdown_table
from engine.reading.files import read_table
from engine.what_if.property_models import least_gain, why_not_offered

_STRICT = ["Mix type", "RAP ", "PG binder grade", "Design Gyration"]
_LOOSE = [*_STRICT, "Fine Agg Angularity", "Thin & Elongated", "Sand Equivalency"]
_TARGETS = {"ct_index": "Avg. CTindex", "rut_depth_mm": "Avg. Rut Depth"}
# All that the file has of what a design gives. They were chosen before any model was scored.
_INPUTS = {
    "pb_pct": "Ignition Oven AC (%) (Field)",
    "va_pct": "Air Voids (field)",
    "vma_pct": "VMA (field)",
    "rap_pct": "RAP ",
}


def trial(samples: pd.DataFrame, target: str, recipe: list[str]) -> dict[str, str]:
    """Every usual kind of model beside the plain average, with whole recipes held out."""
    headers = _INPUTS | {target: _TARGETS[target]}
    table = pd.DataFrame({name: pd.to_numeric(samples[each], errors="coerce") for name, each in headers.items()})
    table["mix_id"] = "Recipe " + samples.groupby(recipe, dropna=False).ngroup().astype(str)
    dataset = read_table("Plant samples", table.dropna())
    comparison = compare(prepare(dataset, Settings(target, inputs=tuple(_INPUTS))))
    training = comparison.training
    model = finish(comparison, [comparison.best])[comparison.best]
    errors = {KINDS[kind].label: rmse(comparison.errors(kind)) for kind in comparison.held_out}
    measured = pd.Series(training.target)
    within = measured - measured.groupby(training.groups).transform("mean")
    return {
        "Samples": str(len(measured)),
        "Recipes": str(training.group_count),
        "Errors are in": "log10" if training.logged else "the result's unit",
        **{f"RMSE, {name}": f"{error:.3g}" for name, error in errors.items()},
        "Scatter within a recipe": f"{np.sqrt((within**2).sum() / (len(within) - training.group_count)):.3g}",
        "Best": KINDS[comparison.best].label,
        "Its gain": f"{1 - rmse(comparison.errors(comparison.best)) / rmse(comparison.errors('average')):.0%}",
        "Gain needed": f"{least_gain(training.group_count):.0%}",
        "Offered as a limit": "no" if why_not_offered(model) else "yes",
    }


def main(folder: Path) -> None:
    samples = pd.read_excel(folder / "plant-samples" / "results.xlsx", "Raw combined data", header=1, engine="calamine")
    trials = {
        f"{label(target)}, {way}": trial(samples, target, recipe)
        for target in _TARGETS
        for way, recipe in (("strict", _STRICT), ("loose", _LOOSE))
    }
    print(markdown_table(pd.DataFrame(trials).rename_axis("Plant samples").reset_index()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
