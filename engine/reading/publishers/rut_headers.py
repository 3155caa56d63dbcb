"""A table of Hamburg results whose header holds the passes, as in "Rut depth at 20,000 passes (mm)"."""

import re
from dataclasses import replace

from ...data.column_names import understand
from ..layouts.layout import Field, Layout

_AT_PASSES = re.compile(r"(?i)(?:\bat|@|\bafter)\s*(?P<count>\d{1,2},?000|\d{1,2}(?=\s*k))\s*(?P<k>k)?\s*passes\b")


def with_passes_from_header(layout: Layout) -> Layout:
    """Of several such columns, that of the most passes is the rut. A plain column of ruts outranks them."""
    ruts = {}
    for place, field in enumerate(layout.fields):
        if found := _AT_PASSES.search(field.header):
            header = " ".join(field.header.replace(found[0], " ").split())
            if (meaning := understand(header)) and meaning.name == "rut_depth_mm":
                passes = int(found["count"].replace(",", "")) * (1000 if found["k"] else 1)
                ruts[passes] = place, header
    if not ruts or "rut_depth_mm" in layout.names:
        return layout
    place, header = ruts[max(ruts)]
    fields = list(layout.fields)
    rut = fields[place] = replace(fields[place], header=header)
    if "passes" not in layout.names:
        cells = rut.cells.astype(object)
        fields.append(Field("Passes", cells.mask(cells != "", str(max(ruts))), [-1]))
    return replace(layout, fields=fields)
