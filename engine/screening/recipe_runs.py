"""A recipe repeats down its mix's readings, so screening looks at one row for each unbroken run of it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Ints
from ..data.mixes import recipe_columns, recipe_numbers


@dataclass(frozen=True)
class RecipeRuns:
    """The runs of neighbouring rows that agree in their mix and its recipe."""

    firsts: pd.DataFrame  # the first row of each run
    of_row: Ints  # each row's run, counted from 0

    @classmethod
    def of(cls, table: pd.DataFrame) -> "RecipeRuns":
        """An empty cell agrees with another empty cell."""
        names = [name for name in ("mix_id", *recipe_columns(table)) if name in table]
        is_first = np.arange(len(table)) == 0
        for name in names:
            column = table[name]
            cells = column.to_numpy().view(np.int64) if column.dtype == float else column.fillna("").array
            is_first[1:] |= np.asarray(cells[1:] != cells[:-1])
        return cls(table[names].iloc[np.flatnonzero(is_first)], np.cumsum(is_first) - 1)

    @cached_property
    def is_one_a_mix(self) -> bool:
        """Whether each run is a mix of its own, so that no recipe changes or comes again."""
        return "mix_id" in self.firsts and bool(self.firsts["mix_id"].is_unique)

    @cached_property
    def recipe_numbers(self) -> Ints:
        """As `recipe_numbers` gives them for the whole table."""
        return self.of_row if self.is_one_a_mix else recipe_numbers(self.firsts)[self.of_row]
