"""What every table for people needs: headings, the chosen units, and rounding to what can be claimed."""

import numpy as np
import pandas as pd

from ...data.mixes import nominal_temperatures
from ...glossary import quantity
from ...quantities.rounding import half_up, significant
from ...units import System


def labelled(table: pd.DataFrame, system: System, exact: bool = False) -> pd.DataFrame:
    """Under the glossary's headings, in the chosen units, and rounded. `exact` keeps the digits that the user gave."""
    columns = {}
    for name in table:
        declared = quantity(name, system)
        values = table[name]
        if values.dtype.kind == "f":
            shown = declared.unit(system).from_internal(values.to_numpy())
            if not exact:
                values = declared.rounded(values.to_numpy(), system)
            elif declared.decimals is None:
                values = significant(shown, 6)
            else:
                values = half_up(shown, declared.decimals + 1)
        heading = declared.title(system)
        columns[f"{heading} (as given)" if heading in columns else heading] = values
    return pd.DataFrame(columns, table.index)


def load_grid(table: pd.DataFrame, column: str, system: System) -> pd.DataFrame:
    """Temperatures down and frequencies across, slowest first."""
    grid = table.pivot(index="temperature_c", columns="frequency_hz", values=column)
    values = significant(quantity(column).unit(system).from_internal(grid.to_numpy()), 3)
    down = [quantity("temperature_c").text(each, system) for each in grid.index]
    return pd.DataFrame(values, down, [quantity("frequency_hz").text(each) for each in grid.columns])


def temperature_names(temperatures_c: np.ndarray, system: System) -> np.ndarray:
    """Each reading's nominal temperature, as text with its unit."""
    distinct, of_row = np.unique(nominal_temperatures(temperatures_c), return_inverse=True)
    return np.array([quantity("temperature_c").text(each, system) for each in distinct], dtype=object)[of_row]
