"""The verb that gives each mix at its optimum binder content."""

from argparse import Namespace

from ..api import open_specification
from ..lab.volumetric.optimum_table import optimum_table
from .console import print_table, read, report


def optimum(options: Namespace) -> None:
    """Print a row for each mix."""
    specification = open_specification(options.specification)
    dataset = read(options.files, options.sheet, options.layout)
    table, findings = optimum_table(dataset, specification, options.esals_million, options.mean_of_three)
    report(dataset, findings)
    print_table(table)
