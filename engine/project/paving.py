"""The project's mixes, compared in its section."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ..design.designs import Designs
from ..errors import InputError
from ..pavement.comparison import Comparison, compare
from ..pavement.mixes import RoadMix
from ..pavement.section import Section
from ..what_if.scenario import USUAL_AS_BUILT_VA_PCT
from .candidates import WHAT_IF, candidates, compared_keys, design_recipe, pin_key, recipe_of, road_mix
from .state import Project


def comparison(project: Project) -> Comparison:
    """Of the mixes chosen on the Pavement page."""
    return _remembered(project, "comparison", lambda: _of_keys(project, compared_keys(project, candidates(project))))


def against_last_pin(project: Project) -> Comparison:
    """The What-if mix, with the last pinned mix as the baseline."""
    return _remembered(project, "pin", lambda: _of_keys(project, [pin_key(project.pins[-1].mix), WHAT_IF]))


def of_designs(project: Project, found: Designs) -> Comparison:
    """The designs, with the mix that the workbench was asked to match as the baseline, and laid to its voids."""

    def work_out() -> Comparison:
        baseline = _benchmark(project)
        voids = baseline.va_pct if baseline.va_pct > 0 else USUAL_AS_BUILT_VA_PCT
        designs = []
        for name in found.table["mix_id"]:
            recipe = design_recipe(project, found, name)
            designs.append(replace(recipe, scenario=replace(recipe.scenario, as_built_va_pct=voids)).in_the_road())
        return _of_mixes(project, [baseline, *designs])

    return _remembered(project, "designs", work_out, found)


def section_as_file(project: Project) -> Section:
    """As it stands outside the project, where a layer's own mix goes by its name."""
    section = project.road.section_in_force
    names = {key: candidate.name for key, candidate in candidates(project).items()}
    layers = []
    for layer in section.layers:
        layers.append(layer.model_copy(update={"id": "", "mix": names.get(layer.mix or "", layer.mix)}))
    return section.model_copy(update={"layers": tuple(layers)})


def _benchmark(project: Project) -> RoadMix:
    benchmark = project.road.benchmark
    assert benchmark
    if benchmark.recipe:
        return recipe_of(project, "benchmark", benchmark.recipe).in_the_road()
    tested = candidates(project).get(benchmark.key)
    if tested is None:
        raise InputError("The tested mix that the designs were to match is no longer among the tests in use.")
    return road_mix(project, benchmark.key, tested)


def _of_keys(project: Project, keys: Sequence[str]) -> Comparison:
    return _of_mixes(project, [_mix(project, key) for key in keys])


def _of_mixes(project: Project, mixes: Sequence[RoadMix]) -> Comparison:
    section = project.road.section_in_force
    other_layers = {
        place: _mix(project, layer.mix)
        for place, layer in enumerate(section.layers)
        if layer.mix and layer.mix in candidates(project)
    }
    return compare(section, mixes, other_layers)


def _mix(project: Project, key: str) -> RoadMix:
    """A change to the section leaves the mixes as they were."""
    offered = candidates(project)
    typed = (project.road.as_built_va_pct, project.road.cost_per_tonne)
    worked_out: dict[str, RoadMix] = project.remembered(("pavement", "mixes"), lambda *_: {}, offered, *typed)
    if key not in worked_out:
        worked_out[key] = road_mix(project, key, offered[key])
    return worked_out[key]


def _remembered(project: Project, name: str, work_out: Callable[[], Comparison], *more: object) -> Comparison:
    """A change of tab or of units works nothing out again."""
    return project.remembered(("pavement", name), lambda *_: work_out(), project.road, candidates(project), *more)
