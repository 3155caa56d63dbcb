"""Tables of fitted master curves."""

from collections.abc import Sequence

import pandas as pd

from ...lab.master_curves.tested import Tested
from .display import significant


def curve_constants(materials: Sequence[Tested]) -> pd.DataFrame:
    """A row a material: its fitted constants, and how well they fit."""
    table = pd.DataFrame([each.constants() | {"RMSE (log)": each.rmse} for each in materials])
    return pd.DataFrame(significant(table.to_numpy(), 5), [each.name for each in materials], table.columns)
