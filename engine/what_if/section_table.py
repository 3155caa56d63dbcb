"""A section's strains, and a table's mixes compared in it, for the command line and for scripts."""

from typing import Any

import pandas as pd

from ..data.dataset import Dataset
from ..data.findings import Finding, Severity
from ..errors import InputError
from ..learning.model import Model
from ..pavement import caveats
from ..pavement.comparison import compare
from ..pavement.mixes import LayerMixes, RoadMix
from ..pavement.response import fixed_strains
from ..pavement.section import Section
from .road_mixes import of_table


def section_table(section: Section, model: Model[Any], mixes: Dataset | None) -> tuple[pd.DataFrame, list[Finding]]:
    """A row a mix and season, against the first mix. A section whose layers all have a modulus gives one row."""
    if not section.has_mixes:
        unused = ["Every layer has a modulus, so the mixes are not used."] if mixes else []
        return strain_row(section), _findings("warning", [*caveats.of_fixed_section(section), *unused])
    if mixes is None:
        name = section.names[section.compared[0]]
        raise InputError(f"{name} has no modulus, so it is the mix. Give a file of mixes, or give it a modulus.")
    if not model.is_modulus:
        raise InputError("A pavement needs a model of |E*|.")
    found, findings = of_table(model, mixes)
    comparison = compare(section, found, _named_in(section, found))
    findings += _findings("warning", caveats.caveats(comparison))
    findings += _findings("note", [caveats.WHAT_FATIGUE_CANNOT_SEE, caveats.UNCONFIRMED])
    table = comparison.table()
    return table.assign(simulated="true") if mixes.simulated else table, findings


def strain_row(section: Section) -> pd.DataFrame:
    """The strains in a section whose layers all have a modulus."""
    tensile, subgrade = fixed_strains(section)
    return pd.DataFrame({"tensile_microstrain": tensile, "subgrade_microstrain": subgrade})


def _named_in(section: Section, mixes: list[RoadMix]) -> LayerMixes:
    by_name = {mix.name.casefold(): mix for mix in mixes}
    named = {place: layer.mix.casefold() for place, layer in enumerate(section.layers) if layer.mix}
    return {place: by_name[name] for place, name in named.items() if name in by_name}


def _findings(severity: Severity, messages: list[str]) -> list[Finding]:
    return [Finding(severity, "Pavement", message) for message in messages]
