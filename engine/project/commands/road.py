"""Changing the pavement section, choosing the mixes in it, and asking the workbench to match one."""

import math
from dataclasses import replace
from typing import Any

from ...asphalt.volumetrics import recompacted_vbe
from ...design.brief_parts import Target
from ...documents import make
from ...errors import InputError
from ...lab.master_curves.tested import Tested
from ...pavement.examples import example_section
from ...pavement.mixes import RoadMix
from ...pavement.requirement import stiffness_limits
from ...pavement.section import USUAL_SPACING_MM, Section, Wheel
from ...what_if.scenario import USUAL_AS_BUILT_VA_PCT
from .. import paving
from ..candidates import MOST_COMPARED, WHAT_IF, Recipe, candidates, compared_keys, source_of
from ..parts.road import Benchmark
from ..state import Project
from . import briefing, set_field

LAYERS_DRAFT = "layers"  # how the key of any draft of the layers begins
_BELOW_A_LOCK_PCT = 0.15  # how far the search may leave a VMA short of its lock


def change_road(project: Project, **fields: Any) -> Project:
    """Change fields of the road. Whatever the user does with the example section makes it their own."""
    fields.setdefault("section", project.road.section_in_force)
    return replace(project, road=replace(project.road, **fields))


def change_section(project: Project, **fields: Any) -> Project:
    """Change its load, its climate or its layers."""
    return change_road(project, section=make(Section, dict(project.road.section_in_force) | fields, "section"))


def start_from(project: Project, example: str) -> Project:
    """Take an example's layers. The load and the climate stay."""
    return change_section(_without_waiting_layers(project), layers=example_section(example).layers)


def _without_waiting_layers(project: Project) -> Project:
    """Edits that could not be used would otherwise still be shown, in place of the layers that were asked for."""
    drafts = {key: draft for key, draft in project.drafts.items() if not key.startswith(LAYERS_DRAFT)}
    return replace(project, drafts=drafts)


def open_section(project: Project, section: Section) -> Project:
    """Take in a section as its file holds it, where a layer's own mix goes by its name."""
    keys = {candidate.name.casefold(): key for key, candidate in candidates(project).items()}
    layers = []
    for name, layer in zip(section.names, section.layers, strict=True):
        if layer.mix and layer.mix.casefold() not in keys:
            raise InputError(f"{name}: This project has no mix named {layer.mix}.")
        layers.append(layer.model_copy(update={"id": "", "mix": layer.mix and keys[layer.mix.casefold()]}))
    climate = section.climate or project.road.section_in_force.climate
    return change_section(_without_waiting_layers(project), load=section.load, climate=climate, layers=layers)


def set_load(project: Project, name: str, value: float) -> Project:
    """Change one field of the wheel."""
    wheel = make(Wheel, dict(project.road.section_in_force.load) | {name: value}, "wheel")
    return change_section(project, load=wheel.checked(project.system))


def use_dual_tyres(project: Project, is_dual: bool) -> Project:
    """Otherwise one tyre takes the whole load."""
    return set_load(project, "spacing_mm", USUAL_SPACING_MM if is_dual else 0.0)


def choose_baseline(project: Project, key: str) -> Project:
    """The mix that was the baseline stays among those compared, if there is room."""
    keys = dict.fromkeys([key, *compared_keys(project, candidates(project))])
    return change_road(project, compared=tuple(keys)[:MOST_COMPARED])


def choose_others(project: Project, keys: list[str]) -> Project:
    """The mixes to set against the baseline."""
    baseline = compared_keys(project, candidates(project))[0]
    compared = tuple(dict.fromkeys([baseline, *keys]))
    if len(compared) > MOST_COMPARED:
        raise InputError(f"At most {MOST_COMPARED} mixes can be compared at once.")
    return change_road(project, compared=compared)


def set_voids(project: Project, key: str, va_pct: float) -> Project:
    """A mix's as-built air voids. The What-if mix holds its own, which its Pavement ME tables use too."""
    if key == WHAT_IF:
        return change_road(set_field(project, "scenario", "as_built_va_pct", va_pct))
    return change_road(project, as_built_va_pct=project.road.as_built_va_pct | {key: va_pct})


def set_cost(project: Project, key: str, cost_per_tonne: float | None) -> Project:
    """A mix's price. With None it goes back to its own, if it has one."""
    costs = project.road.cost_per_tonne | {key: cost_per_tonne}
    return change_road(project, cost_per_tonne={each: cost for each, cost in costs.items() if cost is not None})


def ask_for_as_good(project: Project) -> Project:
    """Make the brief's targets those of no more rutting and no less fatigue life than the baseline, in this road."""
    baseline = paving.comparison(project).baseline
    limits = stiffness_limits(baseline)
    if not limits:
        raise InputError("Stiffness has next to no bearing on damage in this section, so there is no target to set.")
    voids = round(baseline.mix.va_pct, 1) if baseline.mix.va_pct > 0 else USUAL_AS_BUILT_VA_PCT
    targets = []
    for limit in limits:
        bound = {"min_mpa" if limit.is_minimum else "max_mpa": limit.modulus_mpa}
        condition = {"temperature_c": limit.temperature_c, "frequency_hz": limit.frequency_hz, "va_pct": voids}
        targets.append(make(Target, condition | bound, f"target for {limit.distress}"))
    key, source = _baseline(project)
    added = binders_to_add(project)
    benchmark = Benchmark(key, replace(source.scenario, id="") if isinstance(source, Recipe) else None, tuple(added))
    grades = [*project.request.binder_grades, *added]
    project = briefing.ask_of_binder(project, "free", False)
    return change_road(briefing.rebrief(project, targets=targets, binder_grades=grades), benchmark=benchmark)


def binders_to_add(project: Project) -> list[str]:
    """The baseline's binder, if the brief does not offer it. Without it the targets may well be out of reach."""
    source = _baseline(project)[1]
    if not isinstance(source, Recipe):
        return []
    name = source.scenario.asphalt.name
    is_lacking = name in project.binder_names and name not in project.request.binder_grades
    return [name] if is_lacking else []


def _baseline(project: Project) -> tuple[str, Recipe | Tested]:
    offered = candidates(project)
    key = compared_keys(project, offered)[0]
    return key, source_of(project, key, offered[key])


def vma_to_match(project: Project, baseline: RoadMix) -> float:
    """The VMA, in % at the brief's design voids, of a mix with as much effective binder as the baseline."""
    design_va_pct = project.request.va_pct
    vbe_pct = recompacted_vbe(baseline.vbe_pct, baseline.va_pct, design_va_pct)
    return math.ceil(10 * (design_va_pct + vbe_pct + _BELOW_A_LOCK_PCT)) / 10


def lock_vma(project: Project, vma_pct: float) -> Project:
    """Have every design made to this VMA."""
    return briefing.rebrief(project, locked=project.request.locked | {"vma_pct": vma_pct})


def stop_checking(project: Project) -> Project:
    """The workbench no longer checks its designs in the section. Its targets stay."""
    return change_road(project, benchmark=None)
