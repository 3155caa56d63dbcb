"""Units of measure, each as a linear map to the unit that the engine works in."""

from dataclasses import dataclass
from typing import Any, Literal

from scipy import constants

System = Literal["SI", "US"]

MPA_PER_PSI = constants.psi / constants.mega
KPA_PER_PSI = constants.psi / constants.kilo


@dataclass(frozen=True)
class Unit:
    """A unit, with the other ways in which files spell it. For °F, the scale is 5/9 and the offset is 32."""

    symbol: str
    scale: float = 1.0
    offset: float = 0.0
    spellings: tuple[str, ...] = ()

    def to_internal(self, value: Any) -> Any:
        """A number, array or column in this unit, converted to the engine's."""
        return (value - self.offset) * self.scale

    def from_internal(self, value: Any) -> Any:
        """A number, array or column in the engine's unit, converted to this one."""
        return value / self.scale + self.offset


def _pressures(internal: str) -> tuple[Unit, ...]:
    """The units of pressure, for a quantity that the engine holds in the unit `internal`."""
    pascals = {"MPa": 1e6, "kPa": 1e3, "GPa": 1e9, "Pa": 1.0, "psi": constants.psi, "ksi": 1e3 * constants.psi}
    if internal == "MPa":  # only a mix is stiff enough to be given in millions of psi
        pascals["10⁶ psi"] = 1e6 * constants.psi
    spellings = {
        "MPa": ("N/mm2",),
        "ksi": ("1000 psi", "x1000 psi", "10^3 psi", "x10^3 psi"),
        "10⁶ psi": ("x10^6 psi", "Msi"),
    }
    others = [symbol for symbol in pascals if symbol != internal]
    symbols = [internal, *others]
    return tuple(
        Unit(symbol, pascals[symbol] / pascals[internal], spellings=spellings.get(symbol, ())) for symbol in symbols
    )


# In each family the engine's own unit comes first.
MEGAPASCALS = _pressures("MPa")
KILOPASCALS = _pressures("kPa")
TEMPERATURES = (
    Unit("°C", spellings=("degC", "oC", "celsius")),
    Unit("°F", constants.degree_Fahrenheit, 32.0, ("degF", "oF", "fahrenheit")),
    Unit("K", 1.0, constants.zero_Celsius, ("kelvin",)),
)
FREQUENCIES = (Unit("Hz"), Unit("rad/s", 1 / (2 * constants.pi), spellings=("rad/sec",)))
ANGLES = (Unit("°", spellings=("deg", "degree", "degrees")), Unit("rad", 1 / constants.degree, spellings=("radians",)))
PERCENT = (Unit("%", spellings=("pct", "percent")),)
LENGTHS = (Unit("mm"), Unit("in", constants.inch / constants.milli, spellings=("inch", "inches")))
FORCES = (
    Unit("kN"),
    Unit("N", 1 / constants.kilo),
    Unit("lbf", constants.lbf / constants.kilo, spellings=("lb", "lbs")),
    Unit("kgf", constants.kgf / constants.kilo, spellings=("kg",)),
)
PRICES = (
    Unit("per tonne", spellings=("tonne", "t", "per t")),
    Unit("per ton", constants.metric_ton / constants.short_ton, spellings=("ton",)),
)
NO_UNIT = (Unit(""),)
