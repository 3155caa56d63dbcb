"""Everything that the user has made, in one object.

Its parts are immutable, and are replaced to change them. That is how the project file knows what to save.
"""

import math
from collections.abc import Callable, Container, Hashable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Literal, TypeVar, cast

from ..asphalt.binder import NamedBinder
from ..asphalt.grades import GRADE_NAMES
from ..asphalt.specification import Specification
from ..curves.fitting import Curves, Fitting, fit_curves
from ..data.dataset import Dataset
from ..data.samples import simulated_campaign, simulated_grading, simulated_tests
from ..design.binder_form import BinderForm
from ..design.brief import Brief, example_brief
from ..design.designs import Designs
from ..design.plant import HandBlend
from ..design.profiler import anchored_on, ready_for
from ..design.scenario import Scenario
from ..design.stockpiles import Stockpile
from ..glossary import CONDITION, READINGS, label
from ..learning.adaptation import reference_error
from ..learning.kinds import KINDS
from ..learning.model import Model
from ..learning.model_file import REFERENCE, SHIPPED, AnyModel, shipped_model
from ..learning.settings import Settings, first_target
from ..learning.training import Trained
from ..units import System

MOST_PINNED = 5

Result = TypeVar("Result")
Role = Literal["data", "tests", "grading", "batch"]  # to train on, to fit curves to, to grade, and to predict
_STAND_INS = {"data": simulated_campaign, "tests": simulated_tests, "grading": simulated_grading}


def free_name(wanted: str, taken: Container[str]) -> str:
    return next(name for number in count(1) if (name := wanted + f" ({number})" * (number > 1)) not in taken)


@dataclass
class Project:
    name: str = "My project"

    # The library, each part by the name that the user sees
    datasets: dict[str, Dataset] = field(default_factory=dict)
    own_models: dict[str, AnyModel] = field(default_factory=dict)
    binders: dict[str, NamedBinder] = field(default_factory=dict)
    mixes: dict[str, Scenario] = field(default_factory=dict)
    specifications: dict[str, Specification] = field(default_factory=dict)
    kept_designs: dict[str, Designs] = field(default_factory=dict)
    corrections: dict[str, dict[str, str]] = field(default_factory=dict)  # as in `Choices`

    # The work in hand
    page: str = "what_if"
    system: System = "SI"
    in_use: dict[Role, str] = field(default_factory=dict)
    fitting: Fitting = field(default_factory=Fitting)
    tested_name: str = ""  # the mix or binder that Master curves shows
    binder_form: BinderForm = field(default_factory=BinderForm)
    settings: Settings = field(default_factory=Settings)
    model_name: str = REFERENCE
    property_inputs: dict[str, float] = field(default_factory=dict)  # the profiler's, for a model of another property
    scenario: Scenario = field(default_factory=Scenario)
    pinned: tuple[Scenario, ...] = ()
    brief: Brief = field(default_factory=example_brief)
    spare_stockpiles: tuple[Stockpile, ...] = ()  # kept while the gradation is free
    hand_blend: HandBlend | None = None
    designs: Designs | None = None
    front: Designs | None = None
    chosen: str = "Design 1"  # of the designs, or of the front
    batch_mass_g: float = 4800.0
    trained: Trained | None = None

    _worked_out: dict[Any, tuple[tuple[Any, ...], Any]] = field(default_factory=dict, repr=False)

    def remembered(self, key: Hashable, work_out: Callable[..., Result], *inputs: Any) -> Result:
        """`work_out(*inputs)`, which is done again only when one of them is another object."""
        before, result = self._worked_out.get(key, (None, None))
        if before is None or any(old is not new for old, new in zip(before, inputs, strict=True)):
            before, result = self._worked_out[key] = inputs, work_out(*inputs)
        return cast(Result, result)

    def own(self, role: Role) -> Dataset | None:
        return self.datasets.get(self.in_use.get(role, ""))

    def data_for(self, role: Role) -> Dataset:
        """Until the user has their own, simulated data stand in."""
        return self.own(role) or self.remembered(role, _STAND_INS[role])

    @property
    def dataset(self) -> Dataset:
        return self.data_for("data")

    def use(self, role: Role, dataset: Dataset | None) -> None:
        """A data set with a title replaces its earlier self. One without joins the library."""
        before = self.own("data")
        if dataset:
            dataset = dataset if dataset.title else replace(dataset, title=free_name(dataset.name, self.datasets))
            self.datasets = self.datasets | {dataset.title: dataset}
        has_sweeps = dataset and set(CONDITION) <= set(dataset.table) and not set(READINGS).isdisjoint(dataset.table)
        if role == "data" and dataset and has_sweeps and self.in_use.get("tests", "") in ("", before and before.title):
            self.in_use = self.in_use | {"tests": dataset.title}  # so that the files need not be given twice
        self.in_use = self.in_use | {role: dataset.title if dataset else ""}
        if (now := self.own("data")) is not before:
            self.trained = None
            if not (now and before) or list(now.table) != list(before.table):  # the inputs may not exist in these
                self.settings = replace(self.settings, inputs=None, group=None, target=first_target(now))
                self.property_inputs = {}

    def remove(self, shelf: str, name: str) -> None:
        """From one part of the library."""
        for role, used in self.in_use.items():
            if (shelf, used) == ("datasets", name):
                self.use(role, None)
        setattr(self, shelf, {key: each for key, each in getattr(self, shelf).items() if key != name})

    def curves(self) -> Curves:
        return self.remembered("curves", fit_curves, self.data_for("tests"), self.fitting)

    @property
    def binder_names(self) -> list[str]:
        return [*self.binders, *GRADE_NAMES]

    def binder(self, name: str) -> NamedBinder:
        return self.binders.get(name) or NamedBinder.of_grade(name)

    def use_binder(self, binder: NamedBinder) -> None:
        """Keep it, and put it in the What-if mix."""
        self.binders = self.binders | {binder.name: binder}
        self.scenario = replace(self.scenario, asphalt=binder)

    @property
    def model_names(self) -> list[str]:
        """The models of |E*|, which are those that the design pages can use."""
        return [REFERENCE, *(name for name, model in self.own_models.items() if model.is_modulus), *SHIPPED[1:]]

    @property
    def model_in_use(self) -> str:
        """The reference model stands in for one that has been deleted."""
        return self.model_name if self.model_name in self.model_names else REFERENCE

    def model_title(self, name: str) -> str:
        return name if name in self.own_models else "Reference model" if name == REFERENCE else KINDS[name].label

    def model(self, name: str | None = None) -> Model[Any]:
        name = name or self.model_in_use
        return self.own_models.get(name) or shipped_model(name)

    def add_model(self, model: Model[Any]) -> str:
        name = f"{model.label}{'' if model.is_modulus else f' of {label(model.target)}'} · {model.source}"
        self.own_models = self.own_models | {name: model}
        return name

    def has_changed(self, model: Model[Any]) -> bool:
        """Whether the data set that it was trained on is here, and is no longer as it was."""
        return model.source in self.datasets and self.datasets[model.source].fingerprint != model.data_print

    def finish_training(self, trained: Trained) -> None:
        """The best model joins the library. It goes into use if its data are real and it beats the reference model."""
        self.trained, best = trained, next(iter(trained.models.values()))
        if KINDS[best.kind].role != "baseline":
            name = self.add_model(best)
            to_beat = reference_error(trained.training, shipped_model()) or math.inf
            if best.is_modulus and not best.simulated and best.scores.get("rmse_log", 0) < to_beat:
                self.model_name = name

    def what_if(self, pin: int | None = None) -> tuple[Model[Any], Scenario]:
        """The model in use, anchored on the mix's test, and the mix with every input that the model needs."""
        scenario, model = self.scenario if pin is None else self.pinned[pin], self.model()
        return self.remembered(("anchored", pin), anchored_on, model, scenario.test), ready_for(model, scenario)

    def pin(self) -> None:
        self.pinned = (*self.pinned, replace(self.scenario, name=f"Pin {len(self.pinned) + 1}"))

    def keep_mix(self, name: str) -> None:
        self.scenario = replace(self.scenario, name=name)
        self.mixes = self.mixes | {name: self.scenario}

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
            binder[table] = {name: value for name, value in binder[table].items() if name in grades}
        self.brief = self.brief.changed(**fields | {"binder": binder})

    def choice(self) -> tuple[Designs, str] | None:
        """The design that the user is looking at, and the set that it belongs to."""
        for found in (self.designs, self.front):
            if found and self.chosen in found.table["mix_id"].array:
                return found, self.chosen
        return (self.designs, self.designs.table["mix_id"].iloc[0]) if self.designs else None
