"""Refits the shipped models and rewrites their card: `python -m models.refit DATA`."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from engine.glossary import title
from engine.learning.files.model_file import FOLDER, REFERENCE, dump_model
from engine.learning.model import Model
from engine.learning.predictors.equations import PUBLISHED
from engine.learning.strength import RELATION, RELATION_FILE
from engine.learning.training.comparison import compare
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import as_reference, finish
from engine.learning.training.training_set import TrainingSet, prepare
from engine.output.text.markdown import markdown_table
from engine.reading import public_mixes
from engine.reading.files import read_paths

from .laboratories import Laboratory, brazil_table, public_file, read_laboratories
from .reference import reference_model, strength_relation

_CARD = """# The shipped models

`python -m models.refit DATA` writes these files and this card. [Accuracy](../docs/accuracy.md) has the scores, and
says where to get the data.

| File | Holds |
| --- | --- |
| `reference.json` | The [curve model](../docs/modulus-model.md): five departures, the effects of four sieves and two volumes, the covariances of its errors, the ranges below, an ellipsoid around voids and VMA, one curve along the top of the data, and a one-way digest of each test. |
| `strength.json` | One straight line, from Brazil's {strength_mixes} mixes. |
| The other four | A published equation's errors, ranges and ellipsoids on the public table, and one curve along the top of that. |

None holds a reading, a recipe or the curve of a single mix.

## Sources

| Laboratory | Mixes | Source | Bear in mind |
| --- | --- | --- | --- |
| Public | {public} | [Ex_data.xlsx]({url}), from Robin0111/Asphalt-MT-PCNN (MIT) | The publisher does not say who measured them. They are smoothed, and stiffer than the others: at -10 °C some pass the Hirsch limit. Their loads were rebuilt from the order of the rows. None states its RAP. |
| Brazil | {brazil} | The `pavdata` package 0.1.3 (CC BY 4.0), compiled at the Universidade Federal do Ceará (Melo, Carvalho, Mariano, Babadopulos, Parente and Soares, 2025) from CCR's 2018 report | Those with plain binders, taken as Pen 40-50 and Pen 60-70. They are smoothed, their temperatures were inferred, and they have no gradations. |
| NCAT | {ncat} | The cracking group of NCAT's 2015 Test Track, from D70905/iLLM_PD (MIT) | Raw readings on reheated plant mix, taken as PG 70-22. They have no gradations. |

## Ranges

{ranges}"""  # noqa: E501


def left_out_scores(pooled: TrainingSet, laboratories: list[Laboratory]) -> dict[str, float]:
    """Each laboratory is predicted by a model fitted to the others, and each counts the same."""
    squares, held = [], []
    for laboratory in laboratories:
        model = reference_model(pooled, [each for each in laboratories if each is not laboratory])
        value, low, high, _ = np.log10(model.predict(laboratory.training.cases))
        measured = laboratory.training.target
        squares.append(np.mean((measured - value) ** 2))
        held.append(np.mean((low <= measured) & (measured <= high)))
    return {"rmse_log": float(np.sqrt(np.mean(squares))), "coverage_pct": 100 * float(np.mean(held))}


def card(reference: Model[Any], laboratories: list[Laboratory], strength_mixes: int) -> str:
    counts = {each.name.casefold(): len(set(each.training.names)) for each in laboratories}
    ranges = [(title(name), round(low, 1), round(high, 1)) for name, (low, high) in reference.region.ranges.items()]
    table = markdown_table(pd.DataFrame(ranges, columns=["Input", "Minimum", "Maximum"]))
    return _CARD.format(url=public_mixes.URL, ranges=table, strength_mixes=strength_mixes, **counts)


def refit(data: Path) -> None:
    pooled, laboratories = read_laboratories(data)
    reference = replace(reference_model(pooled, laboratories), scores=left_out_scores(pooled, laboratories))
    (FOLDER / f"{REFERENCE}.json").write_bytes(dump_model(reference))

    brazil = brazil_table(data)
    relation = json.dumps(RELATION.write(strength_relation(brazil), {}), indent=1)
    RELATION_FILE.write_text(relation + "\n", "utf-8", newline="\n")

    public = prepare(read_paths([public_file(data)]), Settings(folds=1000))  # so many that each mix is left out alone
    for kind, model in finish(compare(public, list(PUBLISHED)), list(PUBLISHED)).items():
        (FOLDER / f"{kind}.json").write_bytes(dump_model(as_reference(model, "the public mixes")))
    (FOLDER / "README.md").write_text(card(reference, laboratories, brazil["mix_id"].nunique()), "utf-8", newline="\n")


if __name__ == "__main__":
    refit(Path(sys.argv[1]))
