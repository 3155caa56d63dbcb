"""The project's mixes that can go in a pavement, each under a key that outlives its name."""

import math
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ..asphalt.binders.grades import GRADE_NAMES
from ..design.designs import Designs
from ..errors import InputError
from ..glossary import COST, quantity
from ..lab.master_curves.tested import Tested, TestedMix
from ..learning.model import Model
from ..pavement.mixes import RoadMix
from ..what_if import road_mixes
from ..what_if.profiler import anchored_on, ready_for
from ..what_if.scenario import Scenario
from .commands.handing_over import design_as_mix
from .library import free_name
from .state import Project

WHAT_IF = "what-if"
MOST_COMPARED = 8
_MOST_AT_FIRST = 5
_FIRST_BINDERS = ("PG 76-22", "PG 58-28", "PG 64-22")  # to set against a mix that has no other beside it


@dataclass(frozen=True)
class Recipe:
    """A mix with the model that predicts it."""

    model: Model[Any]
    scenario: Scenario
    cost_per_tonne: float = math.nan

    def in_the_road(self) -> RoadMix:
        """At its as-built voids."""
        if self.scenario.case["vbe_pct"][0] < quantity("vbe_pct").limits[0]:
            raise InputError(f"The aggregate of {self.scenario.name} would absorb nearly all of its binder.")
        mix = road_mixes.of_scenario(self.model, ready_for(self.model, self.scenario))
        return replace(mix, cost_per_tonne=self.cost_per_tonne)


@dataclass(frozen=True)
class Candidate:
    """A mix that is offered. It is not worked out until it is chosen."""

    name: str
    source: Callable[[], Recipe | Tested]


def pin_key(scenario: Scenario) -> str:
    """The key of a pinned mix."""
    return f"pin {scenario.name} {_fingerprint([*sorted(scenario.values.values()), scenario.asphalt.a])}"


def _fingerprint(numbers: Iterable[float]) -> int:
    """Pins and designs reuse their names, and what was typed for one must not pass to the next of that name."""
    return zlib.crc32(" ".join(f"{number:.6g}" for number in numbers).encode())


def candidates(project: Project) -> dict[str, Candidate]:
    """By key, with no two of one name."""
    sources = (project.scenario, project.pins, project.library, project.designs, project.in_use, project.fitting)
    return project.remembered(("pavement", "candidates"), lambda *_: _named(project), project.model(), *sources)


def _named(project: Project) -> dict[str, Candidate]:
    found: dict[str, Candidate] = {}
    taken: list[str] = []
    for key, name, source in _offered(project):
        taken.append(free_name(name, taken))
        found[key] = Candidate(taken[-1], source)
    return found


def compared_keys(project: Project, offered: dict[str, Candidate]) -> list[str]:
    """The baseline first. Until the user has chosen, they are the What-if mix and whatever is nearest to hand."""
    if chosen := [key for key in project.road.compared if key in offered]:
        return chosen
    own = [key for key in offered if not key.startswith("binder ")][:_MOST_AT_FIRST]
    if len(own) > 1:
        return own
    other_binders = [name for name in _FIRST_BINDERS if name != project.scenario.asphalt.name][:2]
    return [WHAT_IF, *(f"binder {name}" for name in other_binders)]


def source_of(project: Project, key: str, candidate: Candidate) -> Recipe | Tested:
    """Under its name on the page, and at any as-built voids that were typed for it."""
    source = candidate.source()
    if isinstance(source, Tested):
        return source if source.name == candidate.name else replace(source, name=candidate.name)
    voids = project.road.as_built_va_pct.get(key, source.scenario.as_built_va_pct)
    return replace(source, scenario=replace(source.scenario, name=candidate.name, as_built_va_pct=voids))


def road_mix(project: Project, key: str, candidate: Candidate) -> RoadMix:
    """At its as-built voids, and with any price that was typed for it."""
    source = source_of(project, key, candidate)
    if isinstance(source, Tested):
        mix = road_mixes.of_test(source, project.road.as_built_va_pct.get(key, math.nan))
    else:
        mix = source.in_the_road()
    return replace(mix, cost_per_tonne=project.road.cost_per_tonne.get(key, mix.cost_per_tonne))


def recipe_of(project: Project, key: str, scenario: Scenario) -> Recipe:
    """With the model in use, anchored on the mix's own test."""
    return Recipe(project.remembered(("anchored", key), anchored_on, project.model(), scenario.test), scenario)


def design_recipe(project: Project, found: Designs, name: str) -> Recipe:
    """With the model that found it, and its cost."""
    cost = found.only(name).reindex(columns=[COST]).iloc[0, 0]
    return Recipe(found.model, design_as_mix(project, found, name), float(cost))


def _offered(project: Project) -> Iterator[tuple[str, str, Callable[[], Recipe | Tested]]]:
    what_if = project.scenario
    is_kept = project.item_named("mix", what_if.name) is not None
    name = f"{what_if.name} (in What-if)" if is_kept else what_if.name
    yield WHAT_IF, name, lambda: Recipe(*project.what_if())
    for pin in project.pins:
        yield pin_key(pin.mix), pin.mix.name, partial(recipe_of, project, pin_key(pin.mix), pin.mix)
    for item in project.items("mix"):
        yield f"mix {item.id}", item.name, partial(recipe_of, project, item.id, item.value)
    for tested in _tested_mixes(project):
        yield f"test {tested.name}", f"{tested.name} (tested)", partial(_tested, project, tested.name)
    if project.designs and not project.designs.brief.binder.free:
        for design in project.designs.table["mix_id"]:
            recipe = project.designs.only(design).filter(regex="^(passing_|pb_pct|predicted_mpa)").iloc[0]
            yield (
                f"design {design} {_fingerprint(recipe)}",
                design,
                partial(design_recipe, project, project.designs, design),
            )
    own_binders = {item.id: item.name for item in project.items("binder")}
    for binder_id, binder in (own_binders | {grade: grade for grade in GRADE_NAMES}).items():
        yield f"binder {binder_id}", f"{what_if.name} with {binder}", partial(_with_binder, project, binder)


def _tested_mixes(project: Project) -> list[Tested]:
    if project.own("tests") is None:
        return []
    try:
        return [tested for tested in project.curves().tested.values() if isinstance(tested, TestedMix)]
    except InputError:  # the Master curves page says why
        return []


def _tested(project: Project, name: str) -> Tested:
    return project.curves().tested[name]


def _with_binder(project: Project, binder: str) -> Recipe:
    model, scenario = project.what_if()
    return Recipe(model, replace(scenario, asphalt=project.binder(binder)))
