"""The pieces of the job-mix formula's tables, which the page and the workbook both print."""

import math
from dataclasses import dataclass

from ...quantities.rounding import half_up


@dataclass(frozen=True)
class Cell:
    """Text, or a number that stays a number in the workbook. A missing number is an empty cell."""

    value: str | float = ""
    decimals: int = 0
    before: str = ""  # a sign that is printed with the number, such as ±
    after: str = ""  # a footnote's mark
    is_estimate: bool = False
    is_strong: bool = False

    @property
    def number(self) -> float | None:
        """As it is printed. None for text, or for a number that is missing."""
        if isinstance(self.value, str) or not math.isfinite(self.value):
            return None
        return float(half_up(self.value, self.decimals))

    @property
    def text(self) -> str:
        """As it is printed."""
        if isinstance(self.value, str):
            return self.value
        return "" if self.number is None else f"{self.before}{self.number:,.{self.decimals}f}{self.after}"


@dataclass(frozen=True)
class Table:
    """A row of one cell is a heading inside the table."""

    headings: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    number_columns: tuple[int, ...]  # those that are aligned to the right
