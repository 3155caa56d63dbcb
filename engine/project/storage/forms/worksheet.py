"""The stored form of the worksheet and the map."""

from ....schema import record
from ...parts.worksheet import Worksheet

WORKSHEET = record(Worksheet)
