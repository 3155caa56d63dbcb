"""Rules for one publisher's files. The general reader calls on them, and holds none itself."""

from .. import public_mixes
from ..cells import Sheet
from ..layouts.layout import Layout
from .ampt import find_ampt_layouts
from .curves import find_curve_layouts, with_ruts_downward
from .fhwa_mixes import with_mixes_named
from .rut_headers import with_passes_from_header


def find_layouts(sheet: Sheet, file_name: str) -> list[Layout]:
    """The layouts of a sheet that has a publisher's own arrangement. Any other sheet has none."""
    return find_ampt_layouts(sheet, file_name) or find_curve_layouts(sheet)


def adapted(layout: Layout) -> Layout:
    """An ordinary layout, with what its publisher leaves unsaid. Any other layout comes back as it is."""
    layout = with_mixes_named(public_mixes.adapted(layout))
    return with_ruts_downward(with_passes_from_header(layout))
