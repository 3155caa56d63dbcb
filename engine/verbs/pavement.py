"""The verb that puts mixes in a pavement section."""

from argparse import Namespace

from ..api import open_model
from ..pavement.section import load_section
from ..reading.files import file_bytes
from ..what_if.section_table import section_table
from .console import print_table, read, report, say


def pavement(options: Namespace) -> None:
    """Print a row a mix and season, or one row of strains if every layer has a modulus."""
    section = load_section(file_bytes(options.section))
    mixes = read([options.mixes], options.sheet, options.layout) if options.mixes else None
    table, findings = section_table(section, open_model(options.model), mixes)
    if mixes:
        report(mixes, findings)
    else:
        for finding in findings:
            say(f"{finding.severity}: {finding.message}")
    print_table(table)
