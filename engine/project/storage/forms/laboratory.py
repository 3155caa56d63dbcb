"""The stored form of the laboratory design."""

from ....schema import record
from ...parts.laboratory import Laboratory

LABORATORY = record(Laboratory)
