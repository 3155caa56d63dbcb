"""What the glossary says of one quantity."""

import math
from dataclasses import dataclass
from typing import Any

from ..errors import InputError
from ..units import NO_UNIT, System, Unit
from .rounding import half_up, significant


@dataclass(frozen=True)
class Quantity:
    """What a column holds: its names, its units and its possible range."""

    name: str
    label: str
    group: str
    units: tuple[Unit, ...] = NO_UNIT
    limits: tuple[float, float] = (-math.inf, math.inf)  # physically possible, in the engine's unit
    spellings: str = ""  # separated by semicolons
    precision: float = 0.0  # how closely a laboratory knows it: the least thickness of a valid region
    decimals: int | None = 1  # None: three significant figures
    us_unit: str = ""
    needs_unit: bool = False  # laboratories use several, so a bare header is ambiguous
    is_text: bool = False

    def unit(self, system: System = "SI") -> Unit:
        """The unit that it is shown in."""
        wanted = self.us_unit if system == "US" else None
        return next((unit for unit in self.units if unit.symbol == wanted), self.units[0])

    def title(self, system: System = "SI") -> str:
        """Its label with its unit, for an axis or a header."""
        symbol = self.unit(system).symbol
        return f"{self.label} ({symbol})" if symbol else self.label

    def rounded(self, values: Any, system: System = "SI") -> Any:
        """A value or an array in the engine's unit, as it is reported: in the system's unit, and rounded half up."""
        shown = self.unit(system).from_internal(values)
        return significant(shown, 3) if self.decimals is None else half_up(shown, self.decimals)

    def number(self, value: float, system: System = "SI") -> str:
        """A value in the system's unit, rounded to what can honestly be claimed."""
        if not math.isfinite(value):
            return "–"
        shown = self.rounded(value, system)
        return f"{shown:,.12g}" if self.decimals is None else f"{shown:,.{self.decimals}f}"

    def text(self, value: float, system: System = "SI") -> str:
        """A value in the engine's unit, as rounded text in the system's unit."""
        symbol = self.unit(system).symbol
        return self.number(value, system) + (symbol if symbol in ("", "%", "°") else f" {symbol}")

    def checked(self, value: float, system: System = "SI") -> float:
        """The value, in the engine's unit. Raises `InputError` if it is not physically possible."""
        if not self.limits[0] <= value <= self.limits[1]:
            raise InputError(
                f"{self.label} is {self.text(value, system)}. It must be from {self.span(*self.limits, system)}."
            )
        return value

    def span(self, low: float, high: float, system: System = "SI") -> str:
        """A range as text, with the unit once."""
        return f"{self.number(low, system)} to {self.text(high, system)}"
