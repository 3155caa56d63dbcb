"""The verb that checks mixes against a specification."""

from argparse import Namespace

from ..api import open_specification
from ..output.text.check_statements import packing_text, tally_text
from ..what_if.many_mixes import check_table, packings
from ..what_if.specimens import worked_out
from .console import print_table, read, say


def check(options: Namespace) -> None:
    """Print a row for each rule and mix, and note each mix's size and how it packs."""
    specification = open_specification(options.specification)
    dataset = read(options.files, options.sheet, options.layout)
    table = check_table(dataset, specification, options.esals_million)
    _, slips = worked_out(dataset)
    for message in dict.fromkeys(slip.message for slip in slips):
        say(f"warning: {message}")
    for name, (size, packing) in packings(dataset, specification).items():
        say(f"note: {name}: Judged as {size.title()}. {packing_text(packing, 'SI')}".rstrip())
    say(f"note: {specification.name}: {tally_text(table)}.")
    print_table(table)
