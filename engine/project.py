"""Everything that the user has made, in one object."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .asphalt.binder import NamedBinder
from .asphalt.grades import GRADE_NAMES
from .asphalt.specification import Specification, m323
from .curves.fitting import Curves, Fitting, fit_curves
from .curves.tested import Tested
from .data.dataset import Dataset
from .data.joining import filled_from
from .data.mixes import WITH_COMPACTION
from .data.reading import read_again, read_files
from .data.samples import simulated_campaign, simulated_grading, simulated_tests
from .design.binder_form import BinderForm
from .design.brief import Brief, Existing, example_brief
from .design.designs import Designs
from .design.plant import HandBlend, Plant
from .design.profiler import anchored_on, ready_for
from .design.scenario import BLENDED_RAP, Scenario, Test
from .design.stockpiles import Stockpile
from .errors import InputError
from .glossary import CONDITION, label, sieve_column
from .learning.kinds import KINDS
from .learning.model import Model
from .learning.model_file import REFERENCE, SHIPPED, shipped_model
from .learning.training import Trained
from .learning.training_set import Settings, first_target
from .output.files import csv_bytes
from .units import System

MOST_PINNED = 5


@dataclass
class Project:
    system: System = "SI"
    own_data: Dataset | None = None  # None: the simulated campaign stands in
    own_tests: Dataset | None = None  # None: simulated tests stand in
    fitting: Fitting = field(default_factory=Fitting)
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)  # as in `Choices`
    binders: dict[str, NamedBinder] = field(default_factory=dict)
    binder_form: BinderForm = field(default_factory=BinderForm)
    own_grading: Dataset | None = None  # None: simulated readings stand in
    settings: Settings = field(default_factory=Settings)
    trained: Trained | None = None
    learning_curve: pd.Series | None = None
    own_models: dict[str, Model[Any]] = field(default_factory=dict)  # by the name that the user sees
    model_name: str = REFERENCE
    property_inputs: dict[str, float] = field(default_factory=dict)  # the profiler's, for a model of another property
    scenario: Scenario = field(default_factory=Scenario)
    pinned: tuple[Scenario, ...] = ()
    brief: Brief = field(default_factory=example_brief)
    designs: Designs | None = None
    front: Designs | None = None
    chosen: str = "Design 1"  # of the designs, or of the front
    spare_stockpiles: tuple[Stockpile, ...] = ()  # kept while the gradation is free
    hand_blend: HandBlend | None = None
    specifications: dict[str, Specification] = field(default_factory=dict)
    _loaded: dict[str, Any] = field(default_factory=dict, repr=False)
    _anchored: dict[Test | None, tuple[Model[Any], Model[Any]]] = field(default_factory=dict, repr=False)

    @property
    def dataset(self) -> Dataset:
        if self.own_data is None and "campaign" not in self._loaded:
            self._loaded["campaign"] = simulated_campaign()
        return self.own_data or self._loaded["campaign"]

    def use_data(self, dataset: Dataset | None) -> None:
        """Inputs chosen for other data may not exist in these. Models already trained stay in `own_models`."""
        if dataset is None or list(dataset.table) != list(self.dataset.table):
            self.settings = replace(self.settings, inputs=None, group=None, target=first_target(dataset))
            self.property_inputs = {}
        self.own_data, self.trained = dataset, None

    @property
    def tests(self) -> Dataset:
        if self.own_tests is None and "tests" not in self._loaded:
            self._loaded["tests"] = simulated_tests()
        return self.own_tests or self._loaded["tests"]

    @property
    def grading(self) -> Dataset:
        if self.own_grading is None and "grading" not in self._loaded:
            self._loaded["grading"] = simulated_grading()
        return self.own_grading or self._loaded["grading"]

    def use_tests(self, dataset: Dataset) -> None:
        self.own_tests = dataset

    def curves(self) -> Curves:
        if self._loaded.get("curves", (None,))[0] != (self.tests, self.fitting):
            self._loaded["curves"] = (self.tests, self.fitting), fit_curves(self.tests, self.fitting)
        return self._loaded["curves"][1]

    @property
    def binder_names(self) -> list[str]:
        return [*self.binders, *GRADE_NAMES]

    def binder(self, name: str) -> NamedBinder:
        return self.binders.get(name) or NamedBinder.of_grade(name)

    def use_binder(self, binder: NamedBinder) -> None:
        """Keep it, and put it in the What-if mix."""
        self.binders = self.binders | {binder.name: binder}
        self.scenario = replace(self.scenario, asphalt=binder)

    def recipe_of(self, tested: Tested) -> Scenario | None:
        """At its specimens' mean volumetrics, if its files give a recipe."""
        row = tested.table.head(1).assign(**tested.table.filter(WITH_COMPACTION).mean())
        try:
            return self.scenario.from_row(row, tested.name, self.binders)
        except InputError:
            return None

    def anchor_on(self, tested: Tested, va_pct: float) -> None:
        """A test with no recipe goes with the What-if mix, compacted to `va_pct`."""
        mix = self.recipe_of(tested) or replace(self.scenario, name=tested.name).changed(va_pct=va_pct)
        self.scenario = mix.tested(tested.table, tested.simulated)

    def data_with(self, tested: Tested, va_pct: float) -> Dataset:
        """The training data with one more mix. Simulated readings never join real ones."""
        if self.own_data and self.own_data.simulated != tested.simulated:
            raise InputError("Simulated and real readings cannot be trained on together.")
        table = tested.table.assign(mix_id=tested.name).dropna(axis=1, how="all").reset_index(drop=True)
        if self.recipe_of(tested) is None:
            if self.scenario.recipe == Scenario().recipe:
                raise InputError(
                    f"{tested.name} has no recipe to learn from. Add a file that gives it, or type it in What-if first."
                )
            recipe = self.scenario.changed(va_pct=va_pct).as_row()
            table = filled_from(table, recipe.iloc[[0] * len(table)].reset_index(drop=True))
        file = f"{tested.name} (tested).csv", csv_bytes(table)
        if self.own_data is None:
            return read_files([file])
        kept = [each for each in self.own_data.files if each[0] != file[0]]
        return read_again(self.own_data, [*kept, file], self.own_data.choices)

    @property
    def model_names(self) -> list[str]:
        """The models of |E*|, which are those that the design pages can use."""
        return [REFERENCE, *(name for name, model in self.own_models.items() if model.is_modulus), *SHIPPED[1:]]

    def model_title(self, name: str) -> str:
        return name if name in self.own_models else "Reference model" if name == REFERENCE else KINDS[name].label

    def model(self, name: str | None = None) -> Model[Any]:
        name = name or self.model_name
        if name in self.own_models:
            return self.own_models[name]
        if name not in self._loaded:
            self._loaded[name] = shipped_model(name)
        return self._loaded[name]

    def add_model(self, model: Model[Any]) -> str:
        name = f"{model.label}{'' if model.is_modulus else f' of {label(model.target)}'} · {model.source}"
        self.own_models[name] = model
        return name

    def finish_training(self, trained: Trained) -> None:
        """The best model goes into use, unless it learned from simulated data or learned nothing."""
        self.trained, self.learning_curve = trained, None
        names = [
            self.add_model(model) for kind, model in trained.models.items() if kind not in (*SHIPPED, "mean", "average")
        ]
        best = next(iter(trained.models.values()))
        if best.is_modulus and not best.simulated and KINDS[best.kind].role != "baseline":
            self.model_name = names[0] if best.kind not in SHIPPED else self.add_model(best)

    def what_if(self, scenario: Scenario | None = None) -> tuple[Model[Any], Scenario]:
        """The model in use, anchored on the scenario's test, and the scenario with every input that it needs."""
        scenario, model = scenario or self.scenario, self.model()
        if self._anchored.get(scenario.test, (None,))[0] is not model:
            in_use = {each.test for each in (self.scenario, *self.pinned)}
            self._anchored = {test: pair for test, pair in self._anchored.items() if test in in_use}
            self._anchored[scenario.test] = (model, anchored_on(model, scenario))
        return self._anchored[scenario.test][1], ready_for(model, scenario)

    def rebrief(self, **fields: Any) -> None:
        """The brief carries a copy of each of the user's own binders that it names, so that its file stands alone."""
        binder, grades = (
            dict(fields.get("binder", self.brief.binder)),
            fields.get("binder_grades", self.brief.binder_grades),
        )
        known = {each.name: each for each in self.brief.binder.own} | self.binders
        named = {*grades, self.scenario.asphalt.name} & known.keys()
        binder["own"] = [known[name] for name in sorted(named)]
        for table in ("costs", "pav_g_sin_delta_kpa"):
            binder[table] = {name: value for name, value in binder[table].items() if name in named or name not in known}
        self.brief = self.brief.changed(**fields | {"binder": binder})

    def open_brief(self, brief: Brief) -> None:
        self.brief, self.hand_blend = brief, None
        self.binders = {each.name: each for each in brief.binder.own} | self.binders
        if brief.specification:
            self.specifications = {brief.specification.name: brief.specification} | self.specifications

    def use_stockpiles(self, piles: tuple[Stockpile, ...]) -> None:
        """None at all frees the gradation. What cannot hold for these stockpiles is dropped from the brief."""
        brief, names = self.brief, {pile.name for pile in piles}
        stale = {
            part: None
            for part in ("trial", "existing")
            if (given := getattr(brief, part)) and not names.issuperset(given.shares)
        }
        lacks_costs = not piles or any(pile.cost_per_tonne is None for pile in piles)
        is_unfit = (brief.goal == "cheapest" and lacks_costs) or (brief.goal == "closest" and "existing" in stale)
        self.rebrief(
            stockpiles=piles,
            binder=dict(brief.binder) | {"free": False},
            **stale,
            **self.aiming("target" if is_unfit else brief.goal),
        )
        self.spare_stockpiles = piles or brief.stockpiles

    def aiming(self, goal: str) -> dict[str, Any]:
        """The brief's fields for another goal. The mix to stay closest to is the one in What-if."""
        first, *others = self.brief.targets
        if goal == "target" and not (first.e_star_mpa or first.min_mpa or first.max_mpa):
            first = first.model_copy(update={"e_star_mpa": 11000.0})
        fields: dict[str, Any] = {"goal": goal, "targets": (first, *others)}
        if goal == "closest" and (self.brief.goal != goal or self.brief.existing is None):
            fields["existing"] = self.as_existing()
        return fields

    def as_existing(self) -> Existing:
        mix = self.scenario
        passing = {f"{opening:g}": round(mix.values[sieve_column(opening)], 1) for opening in mix.openings}
        is_known = not mix.asphalt.source or mix.asphalt.name in self.binders
        return Existing(
            passing=passing, pb_pct=mix.values["pb_pct"], binder_grade=mix.asphalt.name if is_known else None
        )

    def use_specification(self, specification: Specification) -> None:
        is_own, sizes = specification.name != m323().name, [size.nmas_mm for size in specification.sizes]
        nmas = self.brief.nmas_mm if self.brief.nmas_mm in sizes else sizes[0]
        self.rebrief(specification=specification if is_own else None, nmas_mm=nmas)
        if is_own:
            self.specifications = self.specifications | {specification.name: specification}

    def choice(self) -> tuple[Designs, str] | None:
        """The design that the user is looking at, and the set that it belongs to."""
        for found in (self.designs, self.front):
            if found and self.chosen in found.table["mix_id"].array:
                return found, self.chosen
        return (self.designs, self.designs.table["mix_id"].iloc[0]) if self.designs else None

    def open_design(self, found: Designs, name: str) -> None:
        """A design that was found with an anchor keeps it, so that What-if gives the same modulus."""
        row = found.only(name)
        given = row.iloc[0].dropna()
        self.scenario = self.scenario.changed(**given[list(CONDITION)])
        self._open_blend(row, name, found.brief, given.get("virgin_grade", given["binder_grade"]))
        self.scenario = self.scenario.changed(va_pct=given.get("in_place_va_pct", given["va_pct"]))

    def open_trial(self) -> None:
        trial, grade = self.brief.trial, self.brief.binder_grades[0]
        assert trial
        plant = Plant(self.brief)
        case = plant.by_hand(HandBlend(trial.shares, trial.pb_pct, grade))
        names = [*map(sieve_column, case.mix.gradation.openings), *plant.columns, "pb_pct", "gsb", "gb", "rap_pct"]
        row = pd.DataFrame(case.matrix(names), columns=names).assign(va_pct=trial.va_pct, vma_pct=trial.vma_pct)
        self._open_blend(row, "Trial batch", self.brief, trial.binder_grade or grade)

    def _open_blend(self, row: pd.DataFrame, name: str, brief: Brief, grade: str) -> None:
        virgin = brief.binder.named(grade)
        mix = self.scenario.from_row(row.assign(binder_a=virgin.a, binder_vts=virgin.vts), name)
        mix = replace(mix, asphalt=virgin, test=self.scenario.test)
        if brief.stockpiles and (rap := float(row.filter(["rap_pct"]).sum(axis=None))):
            plant = Plant(brief)
            mix = replace(mix, rap=plant.rap_of(row[plant.columns].to_numpy(float)[0])).changed(**{BLENDED_RAP: rap})
        self.scenario = mix

    def pin(self) -> None:
        taken = {each.name for each in self.pinned}
        name = next(name for number in range(1, MOST_PINNED + 2) if (name := f"Pin {number}") not in taken)
        self.pinned = (*self.pinned, replace(self.scenario, name=name))
