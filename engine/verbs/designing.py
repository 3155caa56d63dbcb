"""The verb that finds mixes for a brief."""

from argparse import Namespace

from ..api import open_model
from ..data.mixes import mix_names
from ..design.brief import load_brief
from ..design.search import goals
from ..errors import InputError
from ..learning.anchoring import anchor
from ..output.text.design_statements import design_caveats, designs_text, limit_costs_text
from ..output.text.what_if_statements import anchor_label, strength_caveat
from ..reading.files import file_bytes
from .console import print_table, read, say


def design(options: Namespace) -> None:
    """Print the mixes that meet a brief."""
    brief = load_brief(file_bytes(options.brief))
    model = open_model(options.model)
    if options.measured:
        tested = read([options.measured], options.measured_sheet, options.measured_layout)
        if mix_names(tested.table[tested.usable]).nunique() > 1:
            raise InputError(f"{options.measured} holds several mixes. Designs are anchored on one.")
        model = anchor(model, tested.cases, tested.simulated)
        say(f"note: {anchor_label(model)}. {strength_caveat(model)}".rstrip())
        for warning in model.warnings():
            say(f"warning: {warning}")
    found = goals.design(brief, model)
    say(f"note: {designs_text(found, 'SI')}")
    say(f"note: {design_caveats(found, 'SI')}")
    if costs := limit_costs_text(found, goals.limit_costs(found), "SI"):
        say(f"note: {costs}")
    print_table(found.table)
