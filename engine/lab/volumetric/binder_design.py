"""A series under a specification: its size, its optimum, and its verdicts at any binder content."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from ...asphalt.binders.grades import grade_temperatures
from ...asphalt.specifications.checks import check, size_of
from ...asphalt.specifications.specification import FATIGUE_LIMIT_KPA, Limit, Size, Specification
from ...data.findings import Finding, by_severity
from ..performance.limits import PASSES, RUT_DEPTH, performance_limits
from ..performance.series import ended_early, series_of
from .optimum import Optimum, find_optimum
from .series import Properties, Series, constants_of


@dataclass(frozen=True)
class Criteria:
    """What a mix is designed to."""

    specification: Specification
    esals_million: float
    is_mean_of_three: bool = False
    required_grade: str = ""  # of the binder, with any RAP's blended in

    @property
    def grade_limits(self) -> tuple[Limit, ...]:
        """The two ends of the required grade, if there is one."""
        if not self.required_grade:
            return ()
        high_c, low_c = grade_temperatures(self.required_grade)
        return Limit("judged_high_c", low=high_c), Limit("judged_low_c", high=low_c)


@dataclass(frozen=True, eq=False)
class BinderDesign:
    """One blend's specimens, and the binder content that they lead to."""

    series: Series
    criteria: Criteria
    size: Size | None  # None where neither a stated size nor the sieves settle it
    design_va_pct: float
    optimum: Optimum

    @classmethod
    def of(cls, readings: pd.DataFrame, blend: Mapping[str, float], criteria: Criteria) -> "BinderDesign":
        """From a row for each specimen, and what is known of their blend."""
        specification = criteria.specification
        size = size_of(Properties(constants_of(readings, blend)).case, specification)
        series = Series.of(readings, {**blend, "nmas_mm": size.nmas_mm} if size else blend)
        design_va_pct = specification.design_voids_pct(size.nmas_mm if size else None, criteria.esals_million)
        optimum = find_optimum(series, design_va_pct, criteria.is_mean_of_three)
        return cls(series, criteria, size, design_va_pct, optimum)

    @property
    def likely_pb_pct(self) -> float | None:
        """The optimum, or else R 35's estimate of it. None where there is neither."""
        return self.optimum.pb_pct or self.optimum.estimate_pct

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Every slip and doubt, the gravest first."""
        return by_severity((*self.series.findings, *self.optimum.findings))

    @property
    def limits(self) -> list[Limit]:
        """Those in force. Until the size is settled, they are those that every size shares."""
        nmas_mm = self.size.nmas_mm if self.size else None
        return self.criteria.specification.limits(nmas_mm, self.criteria.esals_million)

    def at(self, pb_pct: float) -> Properties:
        """Every property at this binder content. A Hamburg test that ended early gives no rut to read off."""
        properties = self.series.at(pb_pct)
        if pb_pct == self.optimum.estimate_pct and "va_pct" in properties.estimated:
            properties = with_estimates(properties, {"pb_pct": properties.notes["va_pct"]})
        specimens, limits = self.series.specimens, performance_limits(self.limits)
        if RUT_DEPTH not in properties.values or not ended_early(specimens, limits).any():
            return properties
        ruts = series_of(specimens, RUT_DEPTH, limits)
        rut = ruts.at(pb_pct) if ruts else math.nan
        values = {name: value for name, value in properties.values.items() if name not in (RUT_DEPTH, PASSES)}
        if math.isfinite(rut):
            return replace(properties, values=values | {RUT_DEPTH: rut})
        notes = properties.notes | {RUT_DEPTH: "A Hamburg test ended early"}
        return Properties(values, properties.estimated.intersection(values), notes)

    def checks(self, properties: Properties) -> pd.DataFrame:
        """Every rule, as `check` gives them. A value that is an estimate, or is missing, says why."""
        specification, esals_million = self.criteria.specification, self.criteria.esals_million
        also = self.criteria.grade_limits
        if "pav_g_sin_delta_kpa" in properties.values:
            also += (Limit("pav_g_sin_delta_kpa", high=FATIGUE_LIMIT_KPA),)
        checks = check(properties.case, specification, esals_million, also, tuple(properties.estimated))
        notes = [
            ". ".join(filter(None, [properties.notes.get(rule), note]))
            for rule, note in zip(checks["rule"], checks["note"], strict=True)
        ]
        return checks.assign(note=notes)


def with_estimates(properties: Properties, notes: Mapping[str, str]) -> Properties:
    """With these of its values marked as estimates, each for the reason given."""
    known = {name: note for name, note in notes.items() if name in properties.values}
    return replace(properties, estimated=properties.estimated.union(known), notes=known | properties.notes)
