"""What a laboratory's own models say of some designs."""

import pandas as pd

from ...design.designs import Designs
from ...glossary import quantity
from ...units import System


def of_designs(found: Designs, system: System) -> pd.DataFrame:
    """A column a design: each property, its 90% interval, and its chance of meeting the limit."""
    rows = {}
    for limit in found.brief.properties:
        declared = quantity(limit.name, system)
        predicted = limit.predict(found.mixes)
        rows[f"Predicted {declared.title(system)}"] = [declared.number(value, system) for value in predicted.value]
        rows[f"{declared.label}: 90% interval"] = [
            f"{declared.number(low, system)} to {declared.number(high, system)}"
            for low, high in zip(predicted.low, predicted.high, strict=True)
        ]
        if limit.is_set:
            chances = map(quantity("in_window_pct").number, limit.chance_pct(predicted))
            rows[f"{declared.label}: chance of passing (%)"] = list(chances)
    return pd.DataFrame(rows, list(found.table["mix_id"])).T
