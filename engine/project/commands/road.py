"""Changing the pavement section, choosing the mixes in it, and asking the workbench to match one."""

import math
import re
from dataclasses import replace
from typing import Any

from ...data.numbers import parse_number
from ...design.brief import Target
from ...documents import make
from ...errors import InputError
from ...glossary import quantity
from ...pavement.examples import CLIMATES, example_section
from ...pavement.requirement import stiffness_limits
from ...pavement.section import MOST_SEASONS, USUAL_SPACING_MM, Climate, Section, Wheel
from ...what_if.scenario import USUAL_AS_BUILT_VA_PCT
from .. import paving
from ..candidates import MOST_COMPARED, WHAT_IF, Recipe, candidates, compared_keys, source_of
from ..parts.road import Benchmark
from ..state import Project
from . import briefing, set_field


def change_road(project: Project, **fields: Any) -> Project:
    """Change fields of the road. Whatever the user does with the example section makes it their own."""
    fields.setdefault("section", project.road.section_in_force)
    return replace(project, road=replace(project.road, **fields))


def change_section(project: Project, **fields: Any) -> Project:
    """Change its load, its climate or its layers."""
    return change_road(project, section=make(Section, dict(project.road.section_in_force) | fields, "section"))


def start_from(project: Project, example: str) -> Project:
    """Take an example's layers. The load and the climate stay."""
    return change_section(project, layers=example_section(example).layers)


def open_section(project: Project, section: Section) -> Project:
    """Take in a section as its file holds it, where a layer's own mix goes by its name."""
    keys = {candidate.name.casefold(): key for key, candidate in candidates(project).items()}
    layers = []
    for name, layer in zip(section.names, section.layers, strict=True):
        if layer.mix and layer.mix.casefold() not in keys:
            raise InputError(f"{name}: This project has no mix named {layer.mix}.")
        layers.append(layer.model_copy(update={"id": "", "mix": layer.mix and keys[layer.mix.casefold()]}))
    climate = section.climate or project.road.section_in_force.climate
    return change_section(project, load=section.load, climate=climate, layers=layers)


def set_load(project: Project, name: str, value: float) -> Project:
    """Change one field of the wheel."""
    wheel = make(Wheel, dict(project.road.section_in_force.load) | {name: value}, "wheel")
    return change_section(project, load=wheel.checked(project.system))


def use_dual_tyres(project: Project, is_dual: bool) -> Project:
    """Otherwise one tyre takes the whole load."""
    return set_load(project, "spacing_mm", USUAL_SPACING_MM if is_dual else 0.0)


def choose_climate(project: Project, name: str) -> Project:
    """One of the illustrative climates. Any other name is that of the user's own, which stays."""
    return change_section(project, climate=Climate(air_c=CLIMATES[name])) if name in CLIMATES else project


def type_climate(project: Project, text: str) -> Project:
    """Air temperatures in the units shown, as they are typed or pasted from a row or a column of cells."""
    air = quantity("air_c")
    cells = re.split(r"[,;]?\s+|;", text.strip(" ,;\t\r\n"))
    if len(cells) == 1 and cells[0].count(",") > 1:  # commas part them, so none is a decimal mark
        cells = cells[0].split(",")
    if not text.strip() or len(cells) > MOST_SEASONS:
        raise InputError(f"Give a mean air temperature for each month, or for each of up to {MOST_SEASONS} seasons.")
    temperatures = []
    for cell in cells:
        typed = parse_number(cell.replace(",", "."), ".")
        if math.isnan(typed):
            raise InputError(f"{cell}, among the air temperatures, is not a number.")
        temperatures.append(air.checked(round(air.unit(project.system).to_internal(typed), 6), project.system))
    return change_section(project, climate=Climate(air_c=tuple(temperatures)))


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
    offered = candidates(project)
    key = compared_keys(project, offered)[0]
    source = source_of(project, key, offered[key])
    benchmark = Benchmark(key, replace(source.scenario, id="") if isinstance(source, Recipe) else None)
    project = briefing.rebrief(briefing.ask_of_binder(project, "free", False), targets=targets)
    return change_road(project, benchmark=benchmark)


def stop_checking(project: Project) -> Project:
    """The workbench no longer checks its designs in the section. Its targets stay."""
    return change_road(project, benchmark=None)
