"""The stored form of the pavement section."""

from ....pavement.section import Section
from ....schema import NUMBERS_BY_NAME, TEXT, TEXTS, document, optional, record
from ...parts.road import Benchmark, Road
from .designs import MIX

ROAD = record(
    Road,
    section=optional(document(Section)),
    compared=TEXTS,
    as_built_va_pct=NUMBERS_BY_NAME,
    cost_per_tonne=NUMBERS_BY_NAME,
    benchmark=optional(record(Benchmark, key=TEXT, recipe=optional(MIX), added_binders=TEXTS)),
)
