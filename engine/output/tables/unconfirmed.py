"""The figures that no second source confirmed, gathered from the data files that hold them."""

import pandas as pd

from ...asphalt.specifications.rules import Rule
from ...asphalt.specifications.specification import SHIPPED_SPECIFICATIONS, shipped_specification
from ...glossary import label
from ...screening.quality import t378
from ...units import System


def unconfirmed(system: System) -> pd.DataFrame:
    """A row for each standard or method, naming what is unconfirmed in it."""
    rows = []
    for specification in map(shipped_specification, SHIPPED_SPECIFICATIONS):
        doubts = {specification.name: _doubted(specification.rules, system)}
        if any(step.unconfirmed for step in specification.compaction):
            doubts[specification.name].append("Gyrations or blows")
        # The deeper layers' sizes are those of M 323 itself.
        for size in specification.sizes if specification.id != "m323-deep" else ():
            zone = ["Restricted zone"] if size.zone_is_unconfirmed else []
            doubts[f"{specification.name}, {size.title(system)}"] = _doubted(size.rules, system) + zone
        rows += [(where, "; ".join(doubted)) for where, doubted in doubts.items() if doubted]
    rows += [
        ("AASHTO T 378", ", ".join(map(label, t378()["unconfirmed"]))),
        ("Pavement ME", "The temperatures, frequencies and units of its input tables"),
        ("Routine binder tests", "The relation that ages a tank binder's viscosity to that of RTFO residue"),
        ("AASHTO R 35", "Gse from water absorption, as 80% of the step from bulk to apparent gravity"),
        ("AASHTO R 35", "The estimate of VMA at 4% voids from a batch with fewer"),
        ("AASHTO M 323", "The shares of RAP at which the binder grade must change"),
        ("Bailey method", "How far VMA moves with the gradation"),
        ("AASHTO T 166 and T 283", "The formulas for Gmb and tensile strength, and the limit of 2% absorbed water"),
        ("AASHTO T 324", "That a specimen strips only if its stripping slope is twice its creep slope"),
        ("Pavement", "Witczak's pavement temperature, Brown's loading time, and the subgrade's life"),
    ]
    return pd.DataFrame(rows, columns=["Where", "Unconfirmed"])


def _doubted(rules: tuple[Rule, ...], system: System) -> list[str]:
    return list(dict.fromkeys(label(rule.on, system) for rule in rules if rule.unconfirmed))
