"""What a laboratory's own model says of a mix."""

from typing import Any

from ...asphalt.levels import column_of
from ...asphalt.mix import Cases
from ...glossary import label, quantity
from ...learning.model import Model
from ...units import System
from ...what_if.property_models import as_tested, held_at_usual, why_not_predicted
from .statements import listed


def estimate_text(model: Model[Any], case: Cases, system: System) -> str:
    """One mix's predicted property with its interval, and what was assumed for it."""
    if refusal := why_not_predicted(model, case):
        return refusal
    declared = quantity(model.target, system)
    predicted = model.predict(as_tested(model, case))
    interval = declared.span(predicted.low[0], predicted.high[0], system)
    text = f"{declared.label}, by your model: {declared.text(predicted.value[0], system)} (90% interval {interval})."
    if model.region.grade(predicted.distance)[0] == "outside":
        text += " This mix is outside that model's valid region."
    return f"{text} {assumptions_text(model, case, system)}".rstrip()


def assumptions_text(model: Model[Any], cases: Cases, system: System) -> str:
    """The inputs that these mixes did not supply, and whether the model's data were simulated."""
    sentences = []
    if held := held_at_usual(model, cases):
        names = listed(list(dict.fromkeys(label(column_of(name), system) for name in held)))
        sentences.append(f"The model of {label(model.target, system)} takes {names} as usual in its training mixes.")
    if model.simulated:
        sentences.append(f"The model of {label(model.target, system)} was trained on simulated data.")
    return " ".join(sentences)
