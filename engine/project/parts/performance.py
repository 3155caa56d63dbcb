"""Cracking and rutting tests, and their limits."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Performance:
    """Cracking and rutting tests, and their limits."""
