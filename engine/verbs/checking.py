"""The verb that checks mixes against a specification."""

from argparse import Namespace

from ..api import open_specification
from ..output.text.check_statements import packing_text, tally_text
from ..what_if.many_mixes import check_table, packings
from .console import print_table, read, say


def check(options: Namespace) -> None:
    """Print a row for each rule and mix, and note how each mix packs."""
    specification = open_specification(options.specification)
    dataset = read(options.files, options.sheet, options.layout)
    table = check_table(dataset, specification, options.esals_million)
    for name, packing in packings(dataset, specification).items():
        if text := packing_text(packing, "SI"):
            say(f"note: {name}: {text}")
    say(f"note: {specification.name}: {tally_text(table)}.")
    print_table(table)
