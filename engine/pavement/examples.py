"""Sections and climates to start from. They are illustrative, and describe no real road or place."""

from functools import cache
from types import MappingProxyType

from .. import HOME
from .section import Section, load_section

SECTIONS = ("Thin", "Medium", "Thick")

# Mean air temperatures in °C, from January
CLIMATES = MappingProxyType(
    {
        "Cold": (-10.0, -7.0, 0.0, 8.0, 14.0, 19.0, 22.0, 21.0, 16.0, 9.0, 1.0, -7.0),
        "Mild": (5.0, 5.0, 7.0, 10.0, 13.0, 16.0, 18.0, 18.0, 15.0, 12.0, 8.0, 5.0),
        "Temperate": (2.0, 4.0, 9.0, 14.0, 19.0, 24.0, 26.0, 25.0, 21.0, 15.0, 9.0, 4.0),
        "Hot and dry": (13.0, 15.0, 19.0, 23.0, 28.0, 33.0, 35.0, 34.0, 31.0, 25.0, 18.0, 13.0),
        "Tropical": (25.0, 26.0, 28.0, 30.0, 31.0, 30.0, 29.0, 29.0, 28.0, 28.0, 26.0, 25.0),
    }
)


@cache
def example_section(name: str = "Medium") -> Section:
    """One of `SECTIONS`."""
    return load_section((HOME / "sample_data" / "sections" / f"{name.casefold()}.toml").read_bytes())
