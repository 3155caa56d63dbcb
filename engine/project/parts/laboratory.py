"""The batches and specimens of the mixes being designed in the laboratory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Laboratory:
    """The batches and specimens of the mixes being designed in the laboratory."""
