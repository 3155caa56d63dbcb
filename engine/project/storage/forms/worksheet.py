"""The stored form of the worksheet and the map."""

from ....schema import FLAG, NUMBER, TEXTS, optional, record, several
from ...parts.worksheet import MapView, Worksheet

_MAP = record(
    MapView,
    axes=TEXTS,
    contours=optional(TEXTS),
    zoom=NUMBER,
    is_around_worksheet=FLAG,
    point=several(NUMBER),
    point_origin=several(NUMBER),
)
WORKSHEET = record(Worksheet, added_sieves_mm=several(NUMBER), locked=TEXTS, compared=TEXTS, map=_MAP)
