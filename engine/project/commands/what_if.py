"""Editing, opening, pinning and keeping the What-if mix."""

from dataclasses import replace

from ...asphalt.binders.binder import NamedBinder
from ...asphalt.binders.grades import grade_temperatures
from ...asphalt.gradation import nearest
from ...errors import InputError
from ...glossary import SIEVES, in_order, sieve_column, sieve_opening
from ...what_if.measurements import with_strength, with_strength_voids
from ...what_if.other_properties import with_level
from ...what_if.profiler import sieves_of
from ...what_if.scenario import Scenario
from ..state import Pin, Project
from . import library, set_field

MOST_PINS = 5
READINGS_DRAFT = "readings"
_COARSEST_TYPED_MM = 37.5


def open_mix(project: Project, mix: Scenario) -> Project:
    """Put another mix in What-if. What was waiting to join the last one goes with it."""
    drafts = {key: draft for key, draft in project.drafts.items() if key != READINGS_DRAFT}
    return replace(project, scenario=mix, typed_formula={}, drafts=drafts)


def open_kept(project: Project, mix_id: str) -> Project:
    """Put one of the library's mixes in What-if."""
    return open_mix(project, library.existing(project, mix_id).value)


def slide(project: Project, name: str, value: float) -> Project:
    """Move one input. A sieve pushes its neighbours along, so that any gradation can be explored."""
    scenario = project.scenario.edited(name, value, sieves_of(project.model()))
    waiting = {each: typed for each, typed in project.typed_formula.items() if each != name}
    return _with_typed_values(replace(project, scenario=scenario, typed_formula=waiting))[0]


def choose_level(project: Project, levels: dict[str, str], chosen: str) -> Project:
    """Set a text input, whose indicators are given by level."""
    return replace(project, scenario=project.scenario.changed(**with_level(levels, chosen)))


def formula_sieves(project: Project) -> list[str]:
    """Those that a job-mix formula is typed on, coarsest first. MoRTH's 13.2 mm takes the place of 12.5 mm."""
    brief = project.brief
    sizes = [brief.standard.size(size.nmas_mm) for size in brief.standard.sizes]
    limited = {opening for size in sizes for opening in size.control_points(brief.esals_million)}
    others = limited - set(SIEVES)
    replaced = {nearest(opening, SIEVES) for opening in others} - limited
    usual = {opening for opening in SIEVES if opening <= _COARSEST_TYPED_MM} - replaced
    return in_order(list({*map(sieve_column, usual | others), *sieves_of(project.model())}))


def type_in(project: Project, name: str, value: float) -> Project:
    """Type one value of a job-mix formula. One that disagrees with the rest waits for them, and overwrites none."""
    if name == "vma_pct" or sieve_opening(name):
        project = replace(project, typed_formula=project.typed_formula | {name: value})
    else:
        project = replace(project, scenario=project.scenario.edited(name, value, []))
    return _with_typed_values(project)[0]


def formula_faults(project: Project) -> list[str]:
    """Why typed values are still waiting."""
    return _with_typed_values(project)[1]


def _with_typed_values(project: Project) -> tuple[Project, list[str]]:
    """The project with the waiting values that fit, and the reasons that the others do not."""
    scenario = project.scenario
    waiting = dict(project.typed_formula)
    faults = []
    if sieves := {name: value for name, value in waiting.items() if sieve_opening(name)}:
        try:
            sieved = scenario.with_passing(sieves, formula_sieves(project), project.system)
            scenario = replace(sieved, vma_basis=scenario.vma_basis)  # a formula's sieves may be typed after its VMA
            waiting = {name: value for name, value in waiting.items() if name not in sieves}
        except InputError as error:
            faults.append(str(error))
    if "vma_pct" in waiting:
        try:
            scenario = replace(scenario.edited("vma_pct", waiting["vma_pct"], []), vma_basis="measured")
            del waiting["vma_pct"]
        except InputError as error:
            faults.append(str(error))
    return replace(project, scenario=scenario, typed_formula=waiting), faults


def say_measured(project: Project, is_measured: bool) -> Project:
    """Say whether the mix's voids and VMA were measured. Typing a job-mix formula's VMA says that they were."""
    return set_field(project, "scenario", "vma_basis", "measured" if is_measured else "assumed")


def choose_binder(project: Project, name: str) -> Project:
    """A grade, or one of the user's own binders."""
    return replace(project, scenario=replace(project.scenario, asphalt=project.binder(name)))


def use_binder(project: Project, binder: NamedBinder, name: str, replacing: bool = False) -> Project:
    """Keep a binder, and put it in the mix."""
    project, item = library.keep(project, "binder", name, binder, replacing)
    return choose_binder(project, item.name)


def grade_rap(project: Project, grade: str) -> Project:
    """Set the grade of the binder in the RAP that is blended in."""
    high, low = grade_temperatures(grade)
    return set_field(project, "scenario", "rap", replace(project.scenario.rap, high_c=high, low_c=low))


def set_rap_binder(project: Project, pb_pct: float) -> Project:
    """Set the binder content of the RAP that is blended in."""
    return set_field(project, "scenario", "rap", replace(project.scenario.rap, pb_pct=pb_pct))


def move_test_here(project: Project) -> Project:
    """The test was on the mix as it now stands, whose recipe was entered afterwards."""
    test = project.scenario.test
    if test is None:
        return project
    moved = replace(test, mix=replace(project.scenario, test=None))
    return set_field(project, "scenario", "test", moved)


def set_strength_voids(project: Project, va_pct: float) -> Project:
    """Say what air voids the tensile strength's specimens had."""
    return replace(project, scenario=with_strength_voids(project.scenario, va_pct))


def set_strength(project: Project, strength_kpa: float | None) -> Project:
    """Anchor on the tested mix's indirect tensile strength at 25 °C, or with None stop doing so."""
    return replace(project, scenario=with_strength(project.scenario, strength_kpa))


def pin(project: Project) -> Project:
    """Hold the mix as it is, to compare others with."""
    if len(project.pins) >= MOST_PINS:
        raise InputError(f"At most {MOST_PINS} mixes can be pinned.")
    mix = replace(project.scenario, name=f"Pin {len(project.pins) + 1}", id="")
    return replace(project, pins=(*project.pins, Pin(mix, project.model())))


def keep_mix(project: Project, name: str, replacing: bool = False) -> Project:
    """Keep the mix in the library."""
    project, item = library.keep(project, "mix", name, project.scenario, replacing)
    return replace(project, scenario=item.value)
