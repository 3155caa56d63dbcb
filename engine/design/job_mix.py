"""A table of job-mix formulas against a specification."""

import numpy as np
import pandas as pd

from ..asphalt.bailey import Packing, packing_of
from ..asphalt.checks import check, size_of
from ..asphalt.specification import Specification
from ..data.dataset import Dataset
from ..data.mixes import mix_names, recipe_numbers


def check_table(dataset: Dataset, specification: Specification, esals_million: float) -> pd.DataFrame:
    """A row a rule and recipe. A recipe is judged once, however many readings repeat it."""
    usable_first = np.argsort(~dataset.usable, kind="stable")
    rows = usable_first[np.unique(recipe_numbers(dataset.table)[usable_first], return_index=True)[1]]
    checks = check(dataset.cases.take(rows), specification, esals_million)
    row = rows[checks.pop("mix")]
    checks.insert(0, "mix_id", mix_names(dataset.table).to_numpy()[row])
    checks.loc[~dataset.usable[row], "note"] = "The row has an error, so it was not judged"
    return checks.assign(simulated="true") if dataset.simulated else checks


def packings(dataset: Dataset, specification: Specification, most: int = 100) -> dict[str, Packing]:
    """Of the first mixes whose size is settled."""
    firsts = mix_names(dataset.table)[dataset.usable].drop_duplicates().head(most)
    mixes = {name: dataset.cases.take(np.array([row])) for row, name in firsts.items()}
    return {
        name: packing_of(mix.mix.gradation, size.nmas_mm)
        for name, mix in mixes.items()
        if (size := size_of(mix, specification))
    }
