"""The stored form of the worksheet and the map."""

from ....schema import NUMBER, TEXTS, optional, record, several
from ...parts.worksheet import MapView, Worksheet

_MAP = record(MapView, axes=TEXTS, contours=optional(TEXTS), zoom=NUMBER, point=several(NUMBER))
WORKSHEET = record(Worksheet, added_sieves_mm=several(NUMBER), locked=TEXTS, compared=optional(TEXTS), map=_MAP)
