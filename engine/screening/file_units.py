"""Values quoted in the units of the user's own file, so that a finding can be matched with its cell."""

import numpy as np

from ..data.dataset import Dataset
from ..glossary import quantity
from ..units import Unit


def units_as_read(dataset: Dataset, name: str) -> np.ndarray:
    """For each row, the place among the quantity's units of the one that its file used."""
    symbols = [unit.symbol for unit in quantity(name).units]
    places = np.zeros(len(dataset.table), np.int8)
    for source in dataset.sources:
        if name in source.columns and source.columns[name].unit in symbols[1:]:
            places[source.rows] = symbols.index(source.columns[name].unit)
    return places


def quoted(name: str, value: float, unit_place: int, figures: int = 7) -> str:
    """A value in the engine's unit, as text in the unit at that place among the quantity's."""
    unit = quantity(name).units[unit_place]
    separator = "" if unit.symbol in ("", "%", "°") else " "
    return f"{figure(value, unit, figures)}{separator}{unit.symbol}"


def figure(value: float, unit: Unit, figures: int) -> str:
    """A value in the engine's unit, as a bare number in another, to so many significant figures."""
    rounded = float(f"{unit.from_internal(value):.{figures}g}")
    return f"{rounded:,.12g}"
