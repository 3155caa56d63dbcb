"""Rules for one publisher's files. The general reader calls on them, and holds none itself."""

from .. import public_mixes
from ..cells import Sheet
from ..layouts.layout import Layout
from .ampt import find_ampt_layouts


def find_layouts(sheet: Sheet, file_name: str) -> list[Layout]:
    """The layouts of a sheet that has a publisher's own arrangement. Any other sheet has none."""
    return find_ampt_layouts(sheet, file_name)


def adapted(layout: Layout) -> Layout:
    """An ordinary layout, with what its publisher leaves unsaid. Any other layout comes back as it is."""
    return public_mixes.adapted(layout)
