"""Stockpiles, and the aggregate of a blend."""

from ..units import NO_UNIT, PERCENT, PRICES
from .quantity import Quantity


def _property(name: str, label: str, limits: tuple[float, float], spellings: str) -> Quantity:
    return Quantity(name, label, "Aggregate", PERCENT, limits, spellings, precision=1.0, decimals=0)


DECLARED = (
    _property("faa_pct", "Fine aggregate angularity", (25, 70),
              "FAA; fine angularity; fine agg angularity; uncompacted voids"),
    _property("crushed_one_pct", "Crushed, one face", (0, 100),
              "CAA; coarse aggregate angularity; CAA 1; one crushed face; one fractured face; crushed faces; "
              "coarse agg angularity"),
    _property("crushed_two_pct", "Crushed, two faces", (0, 100), "CAA 2; two crushed faces; two fractured faces"),
    _property("sand_equivalent_pct", "Sand equivalent", (0, 100), "sand equivalency; sand equivalent value"),
    _property("flat_elongated_pct", "Flat and elongated", (0, 100),
              "F&E; flat & elongated; flat elongated; thin & elongated"),
    Quantity("gsa", "Gsa", "Aggregate", NO_UNIT, (1.5, 4.2), "apparent specific gravity", 0.01, decimals=3),
    Quantity("moisture_pct", "Moisture", "Plant", PERCENT, (0, 30), "moisture content"),
    Quantity("absorption_pct", "Absorption", "Plant", PERCENT, (0, 15), "water absorption; abs"),
    Quantity("cost_per_tonne", "Cost", "Plant", PRICES, (0, 1e9), "price; unit cost", decimals=2, us_unit="per ton",
             needs_unit=True),
    Quantity("min_pct", "Minimum share", "Plant", PERCENT, (0, 100), "min share; least share"),
    Quantity("max_pct", "Maximum share", "Plant", PERCENT, (0, 100), "max share; most share"),
)  # fmt: skip
