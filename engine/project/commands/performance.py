"""Entering a mix's cracking and rutting tests, and acting on what they show."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...data.dataset import Dataset
from ...errors import InputError
from ...glossary import QUANTITIES, SHARE, quantity, sieve_opening
from ...lab.performance.curves import curves_in, too_short
from ...lab.performance.limits import STRENGTH, Ends, is_performance
from ...what_if.measurements import with_strength, with_strength_voids
from ...what_if.scenario import Scenario
from ..balancing import balance, tests_of
from ..followed import open_mix
from ..lab_mixes import EXAMPLE_ID, laboratory_of, mix_in_hand
from ..parts.performance import MixTests, Performance, PerformanceSpecimen
from ..performance_specimens import MOST_SPECIMENS, of_one_mix
from ..state import Project
from . import laboratory, what_if
from .handing_over import blend_as_mix

_MOST_NEW_INDICES = 3  # a file with more columns that are not recognised is a worksheet, and they are its working
_MOST_REMARKS = 10
_OF_A_RECIPE = ("va_pct", "vma_pct", "pb_pct", "gsb", "gb", "rap_pct")


def put_tests(project: Project, tests: MixTests) -> Project:
    """Keep these for the open mix. Those of mixes that have been deleted go."""
    if len(tests.specimens) > MOST_SPECIMENS:
        raise InputError(f"A mix can have at most {MOST_SPECIMENS} cracking and rutting specimens.")
    mix = mix_in_hand(project)
    if mix.id != EXAMPLE_ID:  # one that only stands in has to be kept too
        project = laboratory.put_mix(project, mix)
    existing = {each.id for each in laboratory_of(project).mixes}
    kept = {mix_id: each for mix_id, each in project.performance.by_mix.items() if mix_id in existing}
    return replace(project, performance=Performance(kept | {mix.id: tests}))


def with_own_mix(project: Project, name: str = "") -> Project:
    """Real results never join the simulated example's, so they start a mix of their own, with the same limits."""
    if mix_in_hand(project).id != EXAMPLE_ID:
        return project
    limits = tests_of(project, EXAMPLE_ID).limits
    return put_tests(laboratory.put_mix(project, laboratory.blank_mix(project, name[:100])), MixTests(limits=limits))


def take_in(project: Project, dataset: Dataset) -> Project:
    """Add the specimens in a file to the open mix. Those that it has already are not added again."""
    name, given = of_one_mix(dataset, mix_in_hand(project).name)
    project = with_own_mix(project, name)
    balanced = balance(project)
    new = [each for each in given if not any(_is_same(each, known) for known in balanced.entered)]
    new = [each for each in new if not _is_in_the_series(each, balanced.mix.specimens)]
    if not new:
        raise InputError(f"The specimens in {dataset.name} are here already.")
    unknown = dict.fromkeys(column for each in new for column in each.values if column not in QUANTITIES)
    indices: dict[str, Ends] = dict.fromkeys(unknown, (None, None)) if len(unknown) <= _MOST_NEW_INDICES else {}
    tests = balanced.tests
    specimens = (*tests.specimens, *(replace(each, batch_id=balanced.mix.chosen.batch.id) for each in new))
    findings = [*dataset.findings, *too_short(dataset, curves_in(dataset))]
    faults = dict.fromkeys(dataset.describe(each) for each in findings if each.severity != "note")
    remarks = tuple(faults)[:_MOST_REMARKS]
    return put_tests(project, replace(tests, specimens=specimens, limits=indices | tests.limits, remarks=remarks))


def dismiss_remarks(project: Project) -> Project:
    """Forget what was wrong in the last files."""
    return put_tests(project, replace(balance(project).tests, remarks=()))


def leave_out(project: Project, results: Iterable[Sequence[str]]) -> Project:
    """Count every result but these, each of which is a specimen's id and a result's name."""
    balanced = balance(project)
    of_other_blends = [each for each in balanced.tests.left_out if each not in balanced.countable]
    left_out = dict.fromkeys([*of_other_blends, *((row, name) for row, name in results)])
    return put_tests(project, replace(balanced.tests, left_out=tuple(left_out)))


def leave_one_out(project: Project, row: str, name: str) -> Project:
    """Stop counting one more result."""
    return leave_out(project, [*balance(project).left_out, (row, name)])


def set_limit(project: Project, name: str, is_maximum: bool, value: float | None) -> Project:
    """Set or clear the user's own limit on a standard result."""
    tests = balance(project).tests
    ends = (None, value) if is_maximum else (value, None)
    return put_tests(project, replace(tests, limits=tests.limits | {name: ends}))


def fill_in(project: Project, specimen_ids: Iterable[str], values: dict[str, float]) -> Project:
    """Give these specimens a binder content or dimensions, where they have none."""
    for name, value in values.items():
        quantity(name).checked(value, project.system)
    tests = balance(project).tests
    wanted = set(specimen_ids)
    specimens = (replace(each, values=values | each.values) if each.id in wanted else each for each in tests.specimens)
    return put_tests(project, replace(tests, specimens=tuple(specimens)))


def anchor_on_strength(project: Project, pb_pct: float | None, va_pct: float) -> Project:
    """Put the open mix in What-if, anchored on its tensile strength at this binder content and these air voids.

    A mix whose recipe is not known lends its strength to the one that is there.
    """
    balanced = balance(project)
    strength = next((result.value for result in balanced.at(pb_pct) if result.name == STRENGTH), np.nan)
    if np.isnan(strength):
        raise InputError("No tensile strength was measured at or on both sides of this binder content.")
    mix = recipe_at(project, pb_pct) or replace(project.scenario, test=None, id="")
    mix = replace(mix, name=f"{balanced.mix.name} (simulated)" if balanced.is_simulated else balanced.mix.name)
    voids = quantity("va_pct").checked(va_pct)
    return what_if.open_mix(project, with_strength_voids(with_strength(mix, strength), voids))


def recipe_at(project: Project, pb_pct: float | None) -> Scenario | None:
    """The open mix at a binder content, as What-if takes it. None if its sieves, volumetrics or binder are unknown."""
    mix = open_mix(project)
    if pb_pct is None or mix.chosen.binder is None:
        return None
    values = mix.at(pb_pct).values
    recipe = {name: value for name, value in values.items() if name in _OF_A_RECIPE or sieve_opening(name)}
    shares = {SHARE + pile.name: mix.shares[pile.id] for pile in mix.stockpiles}
    try:
        return blend_as_mix(project, pd.DataFrame([recipe | shares]), mix.name, mix.chosen.brief, mix.grade)
    except InputError:
        return None


def _is_same(one: PerformanceSpecimen, other: PerformanceSpecimen) -> bool:
    if one.curve and other.curve:
        return np.array_equal(one.curve.readings, other.curve.readings)
    return (one.name, one.values, one.curve) == (other.name, other.values, other.curve)


def _is_in_the_series(specimen: PerformanceSpecimen, series: pd.DataFrame) -> bool:
    """One file may hold the volumetrics and the performance results, and be given to both steps."""
    results = {name: value for name, value in specimen.values.items() if is_performance(name) or name == "pb_pct"}
    if specimen.curve or not results.keys() <= set(series):
        return False
    return bool((series[list(results)] == pd.Series(results)).all(axis=1).any())
