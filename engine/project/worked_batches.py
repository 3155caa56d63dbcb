"""A laboratory batch, worked out: its blend from the stockpiles, its trial, and its binder series."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
import pandas as pd

from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.recycling import NO_CHANGE_OF_GRADE_PCT
from ..asphalt.gradation import Gradation
from ..asphalt.specifications.specification import (
    SHIPPED_SPECIFICATIONS,
    Specification,
    m323,
    shipped_specification,
)
from ..asphalt.specimens import break_sieve
from ..asphalt.volumetrics import USUAL_GB, blend_gravity
from ..data.findings import Finding
from ..design.brief import Brief
from ..design.plant import HandBlend, Plant
from ..design.stockpiles import Stockpile
from ..errors import InputError
from ..glossary import QUANTITIES, quantity, sieve_column, sieve_opening
from ..lab.volumetric.binder_design import BinderDesign, Criteria, with_estimates
from ..lab.volumetric.reduction import GIVE_VOIDS
from ..lab.volumetric.series import Properties
from ..lab.volumetric.trial_blends import TrialBlend
from .lab_mixes import stockpiles_of
from .parts.laboratory import Batch, LabMix, Specimen
from .state import Project

_ANY_PB_PCT = 5.0  # for what does not depend on the binder content
_OF_THE_AGGREGATE = ("gsb", "rap_pct", *(name for name, each in QUANTITIES.items() if each.group == "Aggregate"))
_OF_THE_BINDERS = ("binder_replacement_pct", "blended_high_c", "blended_low_c")
_JUDGED_GRADE = {"judged_high_c": "blended_high_c", "judged_low_c": "blended_low_c"}
_BY_BLENDING_CHART = "Estimated from the grades of the virgin and RAP binders"
_NOT_A_PG = "Estimated, since the binder has no performance grade of its own"
_EXCUSED = f"The virgin binder's, since up to {NO_CHANGE_OF_GRADE_PCT:g}% RAP needs no change of grade (unconfirmed)"
_OFF_THE_CURVE = "Read off the curve, since some stockpile was not sieved on it"
_WEIGHTED_MEANS = {"sand_equivalent_pct": "Estimated from the stockpiles"}


@dataclass(frozen=True, eq=False)
class WorkedBatch:
    """Everything is worked out when it is first asked for."""

    batch: Batch
    mix_id: str
    criteria: Criteria
    nmas_mm: float | None
    stockpiles: tuple[Stockpile, ...]  # those that have a share in it
    binder: NamedBinder | None  # the virgin binder, where it is named
    request: Brief
    gb: float | None  # the mix's, where it was given

    @property
    def grade(self) -> str:
        """The virgin binder's name, or nothing."""
        return self.binder.name if self.binder else ""

    @property
    def given_gb(self) -> float | None:
        """The batch's own, or else the mix's. None where the usual one is assumed."""
        return self.batch.stated.get("gb", self.gb)

    @cached_property
    def brief(self) -> Brief:
        """The request, with this batch's stockpiles, specification, size and binder in place of its own."""
        others = tuple(each for each in self.request.binder.own if each.name != self.grade)
        own = (self.binder, *others) if self.binder else others
        required_grade = self.criteria.required_grade or None
        of_binder = {"own": own, "required_grade": required_grade, "gb": self.given_gb or USUAL_GB}
        binder = self.request.binder.model_copy(update=of_binder)
        fields = {"stockpiles": self.stockpiles, "binder": binder, "nmas_mm": self.nmas_mm or self.request.nmas_mm}
        return self.request.model_copy(update=fields | {"specification": self.criteria.specification, "trial": None})

    @cached_property
    def plant(self) -> Plant | None:
        """None where the gradation was typed."""
        if not self.stockpiles:
            return None
        specification = self.criteria.specification
        limits = specification.limits(self.nmas_mm, self.criteria.esals_million)
        with suppress(InputError):  # a sieve that some stockpile cannot give is then left unjudged
            return Plant(self.brief, filter(None, (sieve_opening(limit.rule) for limit in limits)))
        return Plant(self.brief)

    @cached_property
    def blend(self) -> dict[str, float]:
        """The sieves, gravities and properties of the aggregate. What the user stated outranks the stockpiles'."""
        size = {"nmas_mm": self.nmas_mm} if self.nmas_mm else {}
        sieves = map(sieve_column, self.plant.gradation.openings if self.plant else ())
        of_stockpiles = self._blended((*sieves, *_OF_THE_AGGREGATE), _ANY_PB_PCT)
        return {"gb": self.given_gb or USUAL_GB} | of_stockpiles | self._coarse_gravity() | self.batch.stated | size

    @property
    def aggregate(self) -> Properties:
        """The blend alone, with which of its values are estimates."""
        return self._with_bases(Properties(self.blend))

    @cached_property
    def gradation(self) -> Gradation:
        """As one row."""
        return Properties(self.blend).case.mix.gradation

    @cached_property
    def trial(self) -> BinderDesign:
        """The trial specimens alone."""
        return BinderDesign.of(_table(self._trial_specimens()), self.blend, self.criteria)

    @cached_property
    def design(self) -> BinderDesign:
        """The binder series and the moisture test. The trial specimens stand in until the series has air voids."""
        batch = self.batch
        tested = [each for each in _numbered(batch.series) if each.readings.keys() - {"pb_pct"}]
        if not tested and not batch.moisture:
            return self.trial
        if not any(GIVE_VOIDS & each.readings.keys() for each in tested):
            tested = [*(replace(each, name=f"{each.name} of the trial") for each in self._trial_specimens()), *tested]
        # The trial's Gmm serves a series that has none of its own.
        of_trial = {name: value for name, value in self.trial.series.constants.items() if name == "gse"}
        return BinderDesign.of(_table([*tested, *_numbered(batch.moisture)]), self.blend | of_trial, self.criteria)

    @cached_property
    def as_measured(self) -> Properties | None:
        """The trial at its own binder content. None until it has air voids."""
        voids = self.trial.series.tested("va_pct")
        return None if voids.empty else self.at(float(voids.index[0]), self.trial)

    @cached_property
    def compared(self) -> TrialBlend:
        """The trial at design voids, judged. Until it has air voids, the aggregate alone is judged."""
        pb_pct = self.trial.likely_pb_pct
        estimate = None if pb_pct is None else self.at(pb_pct, self.trial)
        checks = self.trial.checks(estimate or self.aggregate)
        return TrialBlend(
            self.batch.name, self.batch.pb_pct, self.trial.design_va_pct, self.as_measured, estimate, checks
        )

    @property
    def trial_findings(self) -> list[Finding]:
        """The slips in the trial's specimens, and whatever keeps them from being judged."""
        missing = []
        if self.batch.is_tested("trial") and self.batch.pb_pct is None:
            missing.append("Give its binder content under Batches.")
        if self.as_measured and "vma_pct" not in self.as_measured.values and "gsb" not in self.blend:
            missing.append("VMA needs Gsb. Give that, or the shares of the stockpiles, under Batches.")
        if self.as_measured and self.trial.size is None:
            missing.append("Its size is not settled. Choose one, or give its gradation under Batches.")
        is_sma = self.criteria.specification.method == "sma"
        if is_sma and self.as_measured and "dry_rodded_kg_m3" not in self.blend:
            missing.append("Stone contact needs its dry-rodded unit weight. Give that under Batches, Aggregate.")
        estimate = self.compared.estimate
        if estimate and "va_pct" not in estimate.values:
            missing.append("Its air voids are too far from the design's for R 35's estimate. Batch it again.")
        findings = [*self.trial.series.findings, *(Finding("warning", "Missing", message) for message in missing)]
        return findings + self._first_binder_content()

    def at(self, pb_pct: float, design: BinderDesign | None = None) -> Properties:
        """Its properties at a binder content, by default from the binder series."""
        properties = (design or self.design).at(pb_pct)
        of_binders = self._blended(_OF_THE_BINDERS, pb_pct) if self.binder else {}
        properties = self._with_bases(replace(properties, values=of_binders | properties.values))
        return self._with_judged_grade(properties, pb_pct)

    def as_tested(self, pb_pct: float | None = None) -> Properties:
        """At this binder content, or else at its optimum, or else at its trial. It must have a VMA there."""
        pb_pct = pb_pct or self.design.optimum.pb_pct
        tested = self.at(pb_pct) if pb_pct else self.as_measured
        if tested is None or "vma_pct" not in tested.values:
            raise InputError(f"{self.batch.name} needs its air voids and VMA first.")
        return tested

    def _with_bases(self, properties: Properties) -> Properties:
        unsieved = map(sieve_column, self.plant.estimated_mm if self.plant else ())
        notes = _WEIGHTED_MEANS | dict.fromkeys(unsieved, _OFF_THE_CURVE)
        return with_estimates(properties, {name: note for name, note in notes.items() if name not in self.batch.stated})

    def _with_judged_grade(self, properties: Properties, pb_pct: float) -> Properties:
        """With the grade to hold against the required one. RAP's part in it falls as the binder content rises."""
        if not self.criteria.required_grade:
            return properties
        judged = self._blended(_JUDGED_GRADE, pb_pct) if self.binder else {}
        if not judged:
            missing = dict.fromkeys(_JUDGED_GRADE, "Needs the batch's binder and its shares of the stockpiles")
            return replace(properties, notes=properties.notes | missing)
        properties = replace(properties, values=properties.values | judged)
        if not any(pile.pb_pct for pile in self.stockpiles):
            is_graded = self.binder and (self.binder.grade_c or self.grade.startswith("PG"))
            return properties if is_graded else with_estimates(properties, dict.fromkeys(judged, _NOT_A_PG))
        is_excused = any(value != properties.get(_JUDGED_GRADE[name]) for name, value in judged.items())
        return with_estimates(properties, dict.fromkeys(judged, _EXCUSED if is_excused else _BY_BLENDING_CHART))

    def _blended(self, names: Iterable[str], pb_pct: float) -> dict[str, float]:
        if self.plant is None:
            return {}
        shares = {pile.name: self.batch.shares[pile.id] for pile in self.stockpiles}
        case = self.plant.by_hand(HandBlend(shares, pb_pct, self.grade or "PG 64-22"))
        values = {name: float(case[name][0]) for name in names}
        return {name: value for name, value in values.items() if not np.isnan(value)}

    def _coarse_gravity(self) -> dict[str, float]:
        """Gca of a stone matrix asphalt: the stockpiles' Gsb, weighted by what each leaves on the break sieve."""
        if self.plant is None or self.nmas_mm is None or self.criteria.specification.method != "sma":
            return {}
        shares = np.array([self.batch.shares[pile.id] for pile in self.stockpiles])
        retained = shares * (100 - self.plant.gradation.at(break_sieve(self.nmas_mm)))
        return {"gca": float(blend_gravity(retained, self.plant.gsb))} if retained.sum() > 0 else {}

    def _first_binder_content(self) -> list[Finding]:
        """For a blend that has no binder content yet."""
        is_superpave = self.criteria.specification.method == "superpave"
        if self.batch.pb_pct or self.batch.series or not (self.plant and self.nmas_mm and is_superpave):
            return []
        pb_pct = self.plant.trial_binder(np.array([[self.batch.shares[pile.id] for pile in self.stockpiles]]))[0]
        return [
            Finding("note", "First trial", f"R 35 suggests a first trial at {quantity('pb_pct').text(pb_pct)} binder.")
        ]

    def _trial_specimens(self) -> list[Specimen]:
        content = {"pb_pct": self.batch.pb_pct or np.nan}
        return [
            replace(each, readings=each.readings | content) for each in _numbered(self.batch.trial) if each.readings
        ]


def worked(project: Project, mix: LabMix, batch: Batch) -> WorkedBatch:
    """Done again only when the batch, or something that it rests on, has changed."""
    specification = specification_of(project, mix)
    settings = (mix.esals_million, mix.nmas_mm, mix.is_mean_of_three, mix.required_grade, mix.gb)
    kept = project.library.get(batch.binder_id)
    inputs = (batch, stockpiles_of(project, mix), specification, kept.value if kept else None)
    return project.remembered(("batch", mix.id, batch.id, settings), partial(_worked, mix, project.request), *inputs)


def specification_of(project: Project, mix: LabMix) -> Specification:
    """One in the bin still holds. M 323 stands in for one that has gone for good."""
    if mix.specification_id in SHIPPED_SPECIFICATIONS:
        return shipped_specification(mix.specification_id)
    item = project.library.get(mix.specification_id)
    return item.value if item else m323()


def _worked(
    mix: LabMix,
    request: Brief,
    batch: Batch,
    stockpiles: tuple[Stockpile, ...],
    specification: Specification,
    binder: NamedBinder | None,
) -> WorkedBatch:
    if binder is None and batch.grade:
        with suppress(InputError):  # an own binder that has gone for good
            binder = request.binder.named(batch.grade)
    is_mean_of_three = mix.is_mean_of_three and specification.method == "marshall"
    criteria = Criteria(specification, mix.esals_million, is_mean_of_three, mix.required_grade)
    nmas_mm = mix.nmas_mm if mix.nmas_mm and specification.covers(mix.nmas_mm) else None
    used = tuple(pile for pile in stockpiles if batch.shares.get(pile.id))
    return WorkedBatch(batch, mix.id, criteria, nmas_mm, used, binder, request, mix.gb)


def _numbered(specimens: Iterable[Specimen]) -> list[Specimen]:
    """One with no name goes by its place."""
    return [replace(each, name=each.name or str(number)) for number, each in enumerate(specimens, 1)]


def _table(specimens: list[Specimen]) -> pd.DataFrame:
    ids = [each.id for each in specimens]
    table = pd.DataFrame([each.readings for each in specimens], ids, dtype=float)
    names = pd.Series([each.name for each in specimens], ids, dtype=str)
    return table.assign(specimen_id=names, pb_pct=table.get("pb_pct", np.nan))
