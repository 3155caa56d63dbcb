"""A table of job-mix formulas against a specification."""

import numpy as np
import pandas as pd

from ..asphalt.checks import check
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
