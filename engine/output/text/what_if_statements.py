"""The What-if page's results as sentences."""

from typing import Any

from ...glossary import MODULUS, quantity
from ...learning.model import Model
from ...units import System
from ...what_if.difference import Difference
from ...what_if.many_mixes import Screened
from ...what_if.scenario import Scenario


def difference_text(difference: Difference, other: str, system: System) -> str:
    """Both moduli, and the gap and the model's resolution, each as a percentage of the other mix's modulus."""
    here = quantity(MODULUS).text(difference.modulus_mpa, system)
    there = quantity(MODULUS).text(difference.other_mpa, system)
    if difference.change_pct == 0:
        return f"The model gives this mix the same modulus as {other}, {there}."
    direction = "stiffer" if difference.is_stiffer else "softer"
    sentences = [f"At {here}, this mix is {difference.change_pct}% {direction} than {other} at {there}."]
    resolution = f"the {difference.resolution_pct}% that the model can resolve"
    if difference.is_resolved:
        sentences.append(f"That is more than {resolution}.")
    else:
        sentences.append(f"That is no more than {resolution}, so do not rely on it.")
    if not difference.shares_anchor:
        sentences.append("The two do not rest on the same test results.")
    return " ".join(sentences)


def as_built_text(model: Model[Any], scenario: Scenario, system: System) -> str:
    """The mix's modulus at the voids that it has in the road."""
    as_built = scenario.as_built
    voids = quantity("va_pct").text(as_built.values["va_pct"])
    modulus = quantity(MODULUS).text(model.predict(as_built.case).value[0], system)
    return f"As built, at {voids} air voids, it has {modulus}."


def rap_text(scenario: Scenario) -> str:
    """What the RAP does to the binder."""
    return (
        f"RAP supplies {scenario.case['binder_replacement_pct'][0]:.0f}% of the binder, which makes it a "
        f"{scenario.binder_name}. That is the only way that RAP reaches this model."
    )


def batch_text(found: Screened) -> str:
    """How many rows of a table were predicted, and which mixes to test next."""
    lead = f"{found.table['predicted_mpa'].count():,} of {len(found.table):,} rows were predicted."
    if len(found.to_test) < 2:
        return lead
    return f"{lead} Test these next, as the least like the model's data and each other: {', '.join(found.to_test)}."
