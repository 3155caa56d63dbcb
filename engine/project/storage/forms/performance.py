"""The stored form of the cracking and rutting tests."""

from ....schema import record
from ...parts.performance import Performance

PERFORMANCE = record(Performance)
