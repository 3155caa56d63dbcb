"""What the design map shows, in words."""

import numpy as np

from ...design.brief import Brief
from ...design.design_map import DesignMap, Mark, Measure
from ...design.slices import BINDER, following
from ...glossary import SHARE, quantity, sieve_opening, title
from ...units import System
from .statements import listed
from .worksheet_statements import breach_text, condition_text


def axis_title(name: str, system: System) -> str:
    """A quantity with its unit, for an axis or a row. A stockpile's is called its share."""
    return f"Share of {title(name)}" if name.startswith(SHARE) else title(name, system)


def measure_title(measure: Measure, brief: Brief, system: System) -> str:
    """With its unit, and its test condition if it has one."""
    if measure.condition is None:
        return title(measure.name, system)
    return f"{title(measure.name, system)} {condition_text(brief, measure.condition, system)}"


def no_mix_text(brief: Brief) -> str:
    """The name of the area in which the two values cannot go together."""
    return "No such blend" if brief.stockpiles else "No such gradation"


def mark_text(mark: Mark) -> str:
    """Whether the map tells the truth about a design, at the point where it is drawn."""
    if not mark.differences:
        return f"{mark.name} is on this map."
    return f"{mark.name} is off this map. It differs in its {listed(mark.differences)}."


def held_text(drawn: DesignMap) -> str:
    """What stays as it is across the map, and how the rest follows the two axes."""
    centre = drawn.centre
    held = ["the binder" if centre.brief.binder.free else centre.grade]
    if BINDER not in drawn.axes:
        held.append(f"{quantity(BINDER).text(centre[BINDER])} binder")
    held.append(f"{quantity('va_pct').text(centre['va_pct'])} air voids")
    has_sieve = any(map(sieve_opening, drawn.axes))
    if centre.brief.stockpiles:
        follows = following(centre, drawn.axes)
        names = np.array(centre.plant.names)
        is_held = (centre.shares > 0) & ~follows & ~np.isin(centre.plant.columns, drawn.axes)
        held += [f"{share:g}% {name}" for name, share in zip(names[is_held], centre.shares[is_held], strict=True)]
        rest = _rest_text(names[follows].tolist(), has_sieve)
    else:
        held.append("the gravities")
        rest = "The size fractions above and below a sieve that moves keep their proportions."
    return f"Held: {listed(held)}. {rest}"


def _rest_text(names: list[str], has_sieve: bool) -> str:
    if not names:
        return "No other stockpile is in this blend to make up 100%, so choose another pair."
    if len(names) == 1:
        return f"{names[0]} makes up 100%."
    how = "moving as little as will give that % passing" if has_sieve else "in their present proportions"
    return f"{listed(names)} make up 100%, {how}."


def reading_text(drawn: DesignMap, marks: list[Mark], system: System) -> str:
    """What cannot be seen on the map itself: the limits under others, where it all lies, and the designs beyond it."""
    sentences = ["A limit is broken on the side of its line where its name is written."] if drawn.breaches else []
    named = {id(each) for each in drawn.outermost_breaches}
    if covered := [breach_text(each, drawn.centre.brief, system) for each in drawn.breaches if id(each) not in named]:
        sentences.append(f"Further into the shading: {'; '.join(covered)}.")
    if not drawn.is_clear.any():
        sentences.append("Every mix here breaks some limit.")
    regions = set(drawn.centre.model.region.grade(drawn.distance[drawn.is_possible]))
    if len(regions) == 1:
        sentences.append(f"All of it is {regions.pop()} the model's valid region.")
    if beyond := [mark.name for mark in marks if not drawn.shows(mark.x, mark.y)]:
        sentences.append(f"Beyond its edges: {listed(beyond)}.")
    return " ".join(sentences)
