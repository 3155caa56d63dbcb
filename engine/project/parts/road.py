"""The pavement section, and the mixes compared in it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Road:
    """The pavement section, and the mixes compared in it."""
