"""Every quantity, declared once. The reader, screening, forms, axes, templates and docs all draw on it."""

from types import MappingProxyType

from .quantities import design, laboratory, mixes, pavement, performance, plant, submission
from .quantities.quantity import Quantity as Quantity
from .units import PERCENT, System

MODULUS = "e_star_mpa"
SHEAR_MODULUS = "g_star_kpa"
READINGS = (MODULUS, SHEAR_MODULUS, "phase_deg", "binder_phase_deg")
COST = "cost_per_tonne"
SHARE = "share_"  # before a stockpile's name
CONDITION = ("temperature_c", "frequency_hz")

# Opening in mm, coarsest first, with the US designation.
SIEVES = MappingProxyType({
    50.0: "2 in", 37.5: "1 1/2 in", 25.0: "1 in", 19.0: "3/4 in", 12.5: "1/2 in", 9.5: "3/8 in", 4.75: "No. 4",
    2.36: "No. 8", 1.18: "No. 16", 0.6: "No. 30", 0.3: "No. 50", 0.15: "No. 100", 0.075: "No. 200",
})  # fmt: skip


_DECLARED = (
    *mixes.DECLARED,
    *laboratory.DECLARED,
    *performance.DECLARED,
    *plant.DECLARED,
    *pavement.DECLARED,
    *design.DECLARED,
    *submission.DECLARED,
)
QUANTITIES = MappingProxyType({quantity.name: quantity for quantity in _DECLARED})
GROUPS = (
    "Identity", "Condition", "Result", "Gradation", "Aggregate", "Volumetrics", "Binder", "Binder tests",
    "Test quality", "Plant", "Other", "Derived",
)  # fmt: skip


def sieve_column(opening_mm: float) -> str:
    """The column of % passing this sieve."""
    return f"passing_{opening_mm:g}"


def sieve_opening(name: str) -> float | None:
    """The opening in mm that a column stands for, or None if it is not a sieve."""
    prefix, _, opening = name.partition("_")
    return float(opening) if prefix == "passing" and opening.replace(".", "", 1).isdecimal() else None


def sieve_name(opening_mm: float, system: System = "SI") -> str:
    """A sieve as the user knows it: 4.75 mm, or No. 4."""
    metric = f"{opening_mm:g} mm"
    return SIEVES.get(opening_mm, metric) if system == "US" else metric


def quantity(name: str, system: System = "SI") -> Quantity:
    """The quantity behind any column. One that is not declared is a plain number under its own name."""
    if (opening := sieve_opening(name)) is not None:
        precision = 0.3 if opening < 0.2 else 1.0
        return Quantity(name, f"Passing {sieve_name(opening, system)}", "Gradation", PERCENT, (0, 100), "", precision)
    if name.startswith(SHARE):
        return Quantity(name, name.removeprefix(SHARE), "Other", PERCENT, (0, 100))
    return QUANTITIES.get(name) or Quantity(name, name, "Other", decimals=None)


def label(name: str, system: System = "SI") -> str:
    """A column's name as the user knows it."""
    return quantity(name, system).label


def title(name: str, system: System = "SI") -> str:
    """A column's label with its unit."""
    return quantity(name, system).title(system)


def load_text(temperature_c: float, frequency_hz: float, system: System = "SI") -> str:
    """A test condition as text, such as 21.1 °C and 10 Hz."""
    values = (temperature_c, frequency_hz)
    return " and ".join(quantity(name).text(value, system) for name, value in zip(CONDITION, values, strict=True))


def in_order(names: list[str]) -> list[str]:
    """Columns in the product's own order: by group, sieves coarsest first, and other columns as they came."""
    declared = {name: place for place, name in enumerate(QUANTITIES)}
    return sorted(
        names, key=lambda name: (GROUPS.index(quantity(name).group), -(sieve_opening(name) or 0), declared.get(name, 0))
    )
