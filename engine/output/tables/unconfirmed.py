"""The figures that no second source confirmed, gathered from the data files that hold them."""

import pandas as pd

from ...asphalt.specifications.specification import m323
from ...glossary import label, sieve_name
from ...screening.quality import t378
from ...units import System


def unconfirmed(system: System) -> pd.DataFrame:
    """A row for each standard or method, naming what is unconfirmed in it."""
    rows = []
    for size in m323().sizes:
        doubted = [label(rule.on, system) for rule in size.rules if rule.unconfirmed]
        if size.zone_is_unconfirmed:
            doubted.append("Restricted zone")
        if doubted:
            rows.append((f"{m323().name}, {sieve_name(size.nmas_mm, system)}", ", ".join(dict.fromkeys(doubted))))
    rows += [
        ("AASHTO T 378", ", ".join(map(label, t378()["unconfirmed"]))),
        ("Pavement ME", "The temperatures, frequencies and units of its input tables"),
        ("RAP", "Critical temperatures that are linear in the share of binder from RAP"),
        ("Routine binder tests", "The relation that ages a tank binder's viscosity to that of RTFO residue"),
        ("AASHTO R 35", "Gse from water absorption, as 80% of the step from bulk to apparent gravity"),
    ]
    return pd.DataFrame(rows, columns=["Where", "Unconfirmed"])
