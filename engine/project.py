"""Everything that the user has made, in one object."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .asphalt.binder import NamedBinder
from .asphalt.grades import GRADE_NAMES
from .curves.fitting import Curves, Fitting, fit_curves
from .curves.tested import Tested
from .data.dataset import Dataset
from .data.joining import filled_from
from .data.mixes import WITH_COMPACTION
from .data.reading import read_again, read_files
from .data.samples import simulated_campaign, simulated_tests
from .design.brief import Brief, Target
from .design.designs import Designs
from .design.profiler import anchored_on, ready_for
from .design.scenario import Scenario, Test
from .errors import InputError
from .glossary import CONDITION
from .learning.kinds import KINDS
from .learning.model import Model
from .learning.model_file import REFERENCE, SHIPPED, shipped_model
from .learning.training import Trained
from .learning.training_set import Settings
from .output.files import csv_bytes
from .units import System

MOST_PINNED = 5


def _first_brief() -> Brief:
    target = Target(temperature_c=21.1, frequency_hz=10, e_star_mpa=11000)
    return Brief(nmas_mm=12.5, esals_million=5, targets=(target,))


@dataclass
class Project:
    system: System = "SI"
    own_data: Dataset | None = None  # None: the simulated campaign stands in
    own_tests: Dataset | None = None  # None: simulated tests stand in
    fitting: Fitting = field(default_factory=Fitting)
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)  # as in `Choices`
    binders: dict[str, NamedBinder] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)
    trained: Trained | None = None
    learning_curve: pd.Series | None = None
    own_models: dict[str, Model[Any]] = field(default_factory=dict)  # by the name that the user sees
    model_name: str = REFERENCE
    scenario: Scenario = field(default_factory=Scenario)
    pinned: tuple[Scenario, ...] = ()
    brief: Brief = field(default_factory=_first_brief)
    designs: Designs | None = None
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
            self.settings = replace(self.settings, inputs=None, group=None, target=Settings.target)
        self.own_data, self.trained = dataset, None

    @property
    def tests(self) -> Dataset:
        if self.own_tests is None and "tests" not in self._loaded:
            self._loaded["tests"] = simulated_tests()
        return self.own_tests or self._loaded["tests"]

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
        name = f"{model.label} · {model.source}"
        self.own_models[name] = model
        return name

    def finish_training(self, trained: Trained) -> None:
        """The best model goes into use, unless it learned from simulated data or learned nothing."""
        self.trained, self.learning_curve = trained, None
        names = [self.add_model(model) for kind, model in trained.models.items() if kind not in (*SHIPPED, "mean")]
        best = next(iter(trained.models.values()))
        if best.is_modulus and not best.simulated and best.kind != "mean":
            self.model_name = names[0] if best.kind not in SHIPPED else self.add_model(best)

    def what_if(self, scenario: Scenario | None = None) -> tuple[Model[Any], Scenario]:
        """The model in use, anchored on the scenario's test, and the scenario with every input that it needs."""
        scenario, model = scenario or self.scenario, self.model()
        if self._anchored.get(scenario.test, (None,))[0] is not model:
            in_use = {each.test for each in (self.scenario, *self.pinned)}
            self._anchored = {test: pair for test, pair in self._anchored.items() if test in in_use}
            self._anchored[scenario.test] = (model, anchored_on(model, scenario))
        return self._anchored[scenario.test][1], ready_for(model, scenario)

    def open_design(self, name: str) -> None:
        """A design that was found with an anchor keeps it, so that What-if gives the same modulus."""
        assert self.designs is not None
        row = self.designs.table[self.designs.table["mix_id"] == name]
        load = {each: float(row[each].iloc[0]) for each in CONDITION}
        self.scenario = replace(
            self.scenario.changed(**load).from_row(row, name, self.binders), test=self.scenario.test
        )

    def pin(self) -> None:
        taken = {each.name for each in self.pinned}
        name = next(name for number in range(1, MOST_PINNED + 2) if (name := f"Pin {number}") not in taken)
        self.pinned = (*self.pinned, replace(self.scenario, name=name))
