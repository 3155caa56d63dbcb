"""Tables of fitted master curves."""

from collections.abc import Sequence

import pandas as pd

from ...glossary import MODULUS, quantity
from ...lab.master_curves.replicates import replicate_means
from ...lab.master_curves.tested import Tested
from ...units import System
from .display import labelled, significant

_ASYMPTOTES = ("Emin", "Emax")
_SCATTER_DECIMALS = {"CoV (%)": 1, "Phase deviation (°)": 1}


def curve_constants(materials: Sequence[Tested], system: System) -> pd.DataFrame:
    """A row a material: its fitted constants, and how well they fit."""
    table = pd.DataFrame([each.constants() for each in materials], [each.name for each in materials])
    unit = quantity(MODULUS).unit(system)
    for name in _ASYMPTOTES:
        if (in_mpa := f"{name} (MPa)") in table:
            table[in_mpa] = unit.from_internal(table[in_mpa].to_numpy())
            table = table.rename(columns={in_mpa: f"{name} ({unit.symbol})"})
    # The constants keep five figures, so that a spreadsheet can draw the same curve from them.
    table = pd.DataFrame(significant(table.to_numpy(), 5), table.index, table.columns)
    table["RMSE (log)"] = [round(each.rmse, 3) for each in materials]
    return table


def replicates(tested: Tested, system: System) -> pd.DataFrame:
    """A row for each test condition, with the specimens' mean and scatter."""
    return labelled(replicate_means(tested).round(_SCATTER_DECIMALS), system)
