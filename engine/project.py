"""Everything that the user has made, in one object."""

from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .data.dataset import Dataset
from .data.samples import simulated_campaign
from .design.brief import Brief, Target
from .design.designs import Designs
from .design.profiler import anchored_on, ready_for
from .design.scenario import Scenario, Test
from .glossary import CONDITION
from .learning.kinds import KINDS
from .learning.model import Model
from .learning.model_file import REFERENCE, SHIPPED, shipped_model
from .learning.training import Trained
from .learning.training_set import Settings
from .units import System

MOST_PINNED = 5


def _first_brief() -> Brief:
    target = Target(temperature_c=21.1, frequency_hz=10, e_star_mpa=11000)
    return Brief(nmas_mm=12.5, esals_million=5, targets=(target,))


@dataclass
class Project:
    system: System = "SI"
    own_data: Dataset | None = None  # None: the simulated campaign stands in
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
        self.own_data, self.trained = dataset, None
        self.settings = replace(self.settings, inputs=None, group=None, target=Settings.target)

    def leave_out(self, rows: frozenset[int]) -> None:
        self.own_data, self.trained = replace(self.dataset, left_out=rows), None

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
        self.scenario = replace(self.scenario.changed(**load).from_row(row, name), test=self.scenario.test)

    def pin(self) -> None:
        taken = {each.name for each in self.pinned}
        name = next(name for number in range(1, MOST_PINNED + 2) if (name := f"Pin {number}") not in taken)
        self.pinned = (*self.pinned, replace(self.scenario, name=name))
