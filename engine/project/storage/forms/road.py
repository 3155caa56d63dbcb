"""The stored form of the pavement section."""

from ....schema import record
from ...parts.road import Road

ROAD = record(Road)
