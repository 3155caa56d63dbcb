"""Refits the shipped models and rewrites their card: `python -m models.refit PUBLIC_FILE`."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from engine.glossary import title
from engine.learning.files.model_file import FOLDER, REFERENCE, dump_model
from engine.learning.model import Model
from engine.learning.predictors.equations import PUBLISHED
from engine.learning.training.comparison import compare
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import as_reference, finish
from engine.learning.training.training_set import prepare
from engine.output.text.markdown import markdown_table
from engine.reading import public_mixes
from engine.reading.files import read_paths

SOURCE = "the public mixes"

_CARD = """# The reference model

`reference.json` is the [curve model](../docs/methods.md#the-curve-model), fitted to {mixes} public mixes. The other
files are the published equations, with their errors as measured on those mixes. They hold coefficients and summary
figures, and no rows.
`python -m models.refit PUBLIC_FILE` writes them and this card.

## Source

[Ex_data.xlsx]({url}), from Robin0111/Asphalt-MT-PCNN, MIT licence. The published file has 50 mixes, of which {mixes}
were used.

- The publisher does not say who measured them, where or how.
- The moduli are smoothed master-curve values, not raw readings. At -10 °C some exceed the Hirsch limit.
- Temperatures and frequencies were rebuilt from the order of the rows, and each binder's A and VTS from its
  viscosities.
- Few mixes are at design voids, and none states its RAP.
- Two have identical moduli, and count as one.

## Ranges

{ranges}
The strict ellipsoids hold {inside:.0%} of held-out mixes. Scaled by {scale:.2f} they hold 90%, which is the limit of
"near".

## Scores

Each mix was left out in turn. Coverage is before the between-laboratory term. [Accuracy](../docs/accuracy.md) has the
rest.

{scores}"""


def card(models: dict[str, Model[Any]], mixes: int) -> str:
    region = models["curve"].region
    ranges = [(title(name), round(low, 1), round(high, 1)) for name, (low, high) in region.ranges.items()]
    scores = [
        (each.label, round(each.scores["rmse_log"], 3), round(each.scores["coverage_pct"])) for each in models.values()
    ]
    return _CARD.format(
        mixes=mixes, url=public_mixes.URL, inside=region.inside_share, scale=region.near_scale,
        ranges=markdown_table(pd.DataFrame(ranges, columns=["Input", "Least", "Most"])),
        scores=markdown_table(pd.DataFrame(scores, columns=["Model", "RMSE (log)", "Coverage (%)"])),
    )  # fmt: skip


def refit(public_file: Path) -> None:
    training = prepare(read_paths([public_file]), Settings(folds=1000))  # so many that each mix is left out alone
    kinds = ["curve", *PUBLISHED]
    models = finish(compare(training, kinds), kinds)
    for kind, model in models.items():
        name = REFERENCE if kind == "curve" else kind
        (FOLDER / f"{name}.json").write_bytes(dump_model(as_reference(model, training, SOURCE)))
    (FOLDER / "README.md").write_text(card(models, len(set(training.names))), "utf-8", newline="\n")


if __name__ == "__main__":
    refit(Path(sys.argv[1]))
