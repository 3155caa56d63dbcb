"""The open mix's cracking and rutting results, gathered from wherever they were entered, against their limits."""

import math
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from ..asphalt.specifications.specification import Limit
from ..glossary import QUANTITIES, quantity
from ..lab.performance.curves import DIMENSIONS, results_of
from ..lab.performance.hamburg import Rutting
from ..lab.performance.ideal_ct import Cracking
from ..lab.performance.limits import (
    CT_INDEX,
    INFLECTION,
    PASSES,
    RUT_DEPTH,
    STRENGTH,
    USUAL_LIMITS,
    is_performance,
    limit_of,
    performance_limits,
)
from ..lab.performance.replicates import Stray, find_strays
from ..lab.performance.results import Result, likeliest_content, results_at
from ..lab.performance.series import BINDER, numbers_of
from ..lab.performance.window import Window, binder_window
from .followed import FollowedMix, open_mix
from .lab_mixes import EXAMPLE_ID
from .parts.performance import MixTests, PerformanceSpecimen
from .performance_specimens import example_tests
from .state import Project

NAME = "specimen_id"
USUAL_SPECIMEN_VA_PCT = 7.0  # to which IDEAL-CT and TSR specimens are compacted
# The results that come from one test, and so are left out together
_OF_THE_SAME_TEST = {CT_INDEX: (STRENGTH,), RUT_DEPTH: (PASSES, INFLECTION)}
_NO_TESTS = MixTests()


@dataclass(frozen=True, eq=False)
class Balance:
    """A mix's balanced design. Everything is worked out when it is first asked for."""

    mix: FollowedMix
    tests: MixTests

    @cached_property
    def entered(self) -> list[PerformanceSpecimen]:
        """The specimens entered in this step, less any of a blend that is no longer the chosen one."""
        return [each for each in self.tests.specimens if each.batch_id in ("", self.mix.chosen.batch.id)]

    @property
    def is_simulated(self) -> bool:
        """Whether any of its results is."""
        return self.mix.is_example or any(each.is_simulated for each in self.entered)

    @cached_property
    def specified(self) -> dict[str, Limit]:
        """The specification's performance rules, by result."""
        limits = self.mix.specification.limits(self.mix.nmas_mm, self.mix.esals_million)
        return {limit.rule: limit for limit in performance_limits(limits, ())}

    @cached_property
    def limits(self) -> list[Limit]:
        """Those in force: the specification's, and the user's own where it is silent."""
        own = [limit_of(name, ends) for name, ends in self.tests.limits.items() if ends != (None, None)]
        return performance_limits(self.specified.values(), own)

    def source_of(self, limit: Limit) -> str:
        """Whose a limit is."""
        if limit.rule in self.specified:
            return self.mix.specification.name
        return "Usual" if limit in USUAL_LIMITS else "Your own"

    @cached_property
    def own_indices(self) -> list[str]:
        """The results that the product does not know, and that the user or the specification has named."""
        return [name for name in dict.fromkeys([*self.tests.limits, *self.specified]) if name not in QUANTITIES]

    @cached_property
    def reduced(self) -> dict[str, Rutting | Cracking]:
        """Each raw curve with its construction, by the specimen's id."""
        return {
            each.id: each.curve.reduced(*(each.values.get(name, math.nan) for name in DIMENSIONS))
            for each in self.entered
            if each.curve
        }

    @cached_property
    def lacking_dimensions(self) -> list[PerformanceSpecimen]:
        """The IDEAL-CT curves that give no result until their specimens' sizes are known."""
        cracked = [each for each in self.entered if each.curve and not each.curve.is_rutting]
        return [each for each in cracked if not each.values.keys() >= set(DIMENSIONS)]

    @cached_property
    def every_specimen(self) -> pd.DataFrame:
        """A row for each, by its id, with those that are left out. The binder series' results come first."""
        asked = [limit.low for limit in self.limits if limit.rule == PASSES and limit.low > 0]
        rows = {}
        for number, each in enumerate(self.entered, 1):
            results = results_of(self.reduced[each.id], min(asked, default=math.inf)) if each.curve else {}
            rows[each.id] = {NAME: each.name or f"Specimen {number}"} | each.values | results
        has_strength = any(pd.notna(row.get(STRENGTH)) for row in rows.values())
        rows = self._of_the_series(with_strength=not has_strength) | rows
        table = pd.DataFrame(list(rows.values()), list(rows))
        names = [NAME, BINDER, "va_pct", CT_INDEX, STRENGTH, RUT_DEPTH, PASSES, INFLECTION, *self.own_indices]
        return table.reindex(columns=[name for name in names if name in table or name in (NAME, BINDER)])

    @cached_property
    def specimens(self) -> pd.DataFrame:
        """The same, without the results that are left out."""
        table = self.every_specimen.copy()
        for row, name in self.left_out:
            table.loc[row, table.columns.intersection([name, *_OF_THE_SAME_TEST.get(name, ())])] = math.nan
        return table

    @cached_property
    def indices(self) -> list[str]:
        """The results by which replicates are compared and left out, of those that some specimen has."""
        return [name for name in (CT_INDEX, RUT_DEPTH, *self.own_indices) if self._has(name).any()]

    @cached_property
    def countable(self) -> list[tuple[str, str]]:
        """Each result that could be left out, as the specimen's id and the result's name."""
        return [(row, name) for name in self.indices for row in self.every_specimen.index[self._has(name)]]

    @property
    def left_out(self) -> list[tuple[str, str]]:
        """Those of them that are."""
        return [each for each in self.countable if each in self.tests.left_out]

    @cached_property
    def strays(self) -> list[Stray]:
        """The replicates that are counted, and look bad."""
        return [stray for name in self.indices for stray in find_strays(self.specimens, name, self.limits)]

    @cached_property
    def window(self) -> Window:
        """Where every performance rule passes."""
        return binder_window(self.specimens, self.limits)

    @cached_property
    def likeliest_pct(self) -> float | None:
        """The binder content in the window, to 0.1%, that is likeliest to pass. None if there is no window."""
        contents = [content for span in self.window.spans for content in span.batchable]
        return likeliest_content(self.specimens, self.limits, contents)

    @property
    def stated_pct(self) -> float | None:
        """The design binder content as the job-mix formula states it, at which specimens would be batched."""
        return float(quantity(BINDER).rounded(self.mix.pb_pct)) if self.mix.pb_pct else None

    @property
    def has_contents(self) -> bool:
        """Whether any specimen has a binder content. If none has, they are judged as one set of replicates."""
        return bool(self.specimens[BINDER].notna().any())

    def at(self, pb_pct: float | None) -> list[Result]:
        """The results at a binder content in %, or with None those of all the specimens as one set."""
        specimens = self.specimens.assign(**{BINDER: 0.0}) if pb_pct is None else self.specimens
        return results_at(specimens, self.limits, pb_pct or 0.0, self.own_indices)

    @cached_property
    def strength_va_pct(self) -> float | None:
        """The mean air voids of the specimens that gave a tensile strength, if they are known."""
        voids = numbers_of(self.specimens, "va_pct")[numbers_of(self.specimens, STRENGTH).notna()]
        return float(voids.mean()) if voids.notna().any() else None

    def _has(self, name: str) -> pd.Series:
        return numbers_of(self.every_specimen, name).notna()

    def _of_the_series(self, with_strength: bool) -> dict[str, dict[str, float | str]]:
        """TSR specimens are thicker than IDEAL-CT's, so their strengths are used only where there is no other."""
        table = self.mix.specimens
        names = [name for name in table if is_performance(name) and (name in QUANTITIES or name in self.own_indices)]
        rows = {}
        for key, row in zip(table.index, table.to_dict("records"), strict=True):
            results = {name: row[name] for name in names if pd.notna(row[name]) and (with_strength or name != STRENGTH)}
            if not results:
                continue
            # Beside an index, the voids are a gyratory specimen's, and not those of the specimen that was tested.
            voids = {"va_pct": row.get("va_pct", math.nan)} if results.keys() == {STRENGTH} else {}
            rows[str(key)] = {NAME: f"Series {row[NAME]}", BINDER: row[BINDER]} | voids | results
        return rows


def tests_of(project: Project, mix_id: str) -> MixTests:
    """What has been entered for a mix. The example has simulated curves."""
    if mix_id in project.performance.by_mix:
        return project.performance.by_mix[mix_id]
    return example_tests() if mix_id == EXAMPLE_ID else _NO_TESTS


def balance(project: Project) -> Balance:
    """Of the mix that is open in the laboratory."""
    mix = open_mix(project)
    return project.remembered("balance", Balance, mix, tests_of(project, mix.id))


def performance_at(project: Project, pb_pct: float) -> list[Result]:
    """The open mix's results at a binder content in %: those tested, and those that its specification asks for."""
    balanced = balance(project)
    tested = {*balanced.indices, *balanced.specified}
    # With nothing else tested and no limit, a strength is only a step in working out the TSR.
    has_tests = bool(balanced.indices or balanced.entered)
    results = balanced.at(pb_pct)
    return [each for each in results if each.name in tested or (each.basis and (has_tests or each.limit))]
