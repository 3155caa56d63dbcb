"""The verb that reduces raw IDEAL-CT and Hamburg curves."""

from argparse import Namespace

from ..api import open_layout
from ..data.raw_curves import RAW_CURVES
from ..lab.performance.curves import reduce_curves
from ..reading.performance_files import read_test_paths
from .console import print_table, report


def performance(options: Namespace) -> None:
    """Print a row for each specimen."""
    sheets = options.sheet or ()
    dataset = read_test_paths(options.files, open_layout(options.layout, sheets) if options.layout else sheets)
    report(dataset, [finding for finding in dataset.findings if finding.kind != RAW_CURVES])
    table, findings = reduce_curves(dataset)
    report(dataset, findings)
    print_table(table)
