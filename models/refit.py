"""Refits the shipped models and rewrites their card: `python -m models.refit PUBLIC_FILE`."""

import sys
from pathlib import Path

from engine.data.reading import read_paths
from engine.learning.comparison import compare
from engine.learning.model_file import FOLDER, REFERENCE, dump_model
from engine.learning.predictors import PUBLISHED
from engine.learning.training import as_reference, finish
from engine.learning.training_set import Settings, prepare

SOURCE = "the public mixes"


def refit(public_file: Path) -> None:
    training = prepare(read_paths([public_file]), Settings(folds=1000))  # so many that each mix is left out alone
    kinds = ["curve", *PUBLISHED]
    for kind, model in finish(compare(training, kinds), kinds).items():
        name = REFERENCE if kind == "curve" else kind
        (FOLDER / f"{name}.json").write_bytes(dump_model(as_reference(model, training, SOURCE)))


if __name__ == "__main__":
    refit(Path(sys.argv[1]))
