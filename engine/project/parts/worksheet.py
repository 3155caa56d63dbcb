"""The blend worksheet and the design map."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Worksheet:
    """The blend worksheet and the design map."""
