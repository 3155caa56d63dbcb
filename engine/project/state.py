"""Everything that the user has made, as one value.

It is frozen, so drawing a page cannot change it. A command takes one and returns the next, and whatever is the same
object in both is unchanged. Where one thing does not suit another for now, as a trial batch does not suit a free
gradation, both are kept, and the properties here say what is in force.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, TypeVar, cast

from ..asphalt.binders.binder import NamedBinder
from ..asphalt.binders.grades import GRADE_NAMES
from ..asphalt.specifications.specification import SHIPPED_SPECIFICATIONS, Specification, shipped_specification
from ..data.choices import Retyped
from ..data.dataset import Dataset
from ..data.user_layout import UserLayout
from ..design.brief import Brief
from ..design.designs import Designs
from ..design.plant import HandBlend
from ..design.stockpiles import Stockpile
from ..lab.master_curves.fitting import Curves, Fitting, fit_curves
from ..learning.files.model_file import REFERENCE, SHIPPED, shipped_model
from ..learning.model import Model
from ..learning.predictors.kinds import KINDS
from ..learning.training.settings import Settings, applicable
from ..learning.training.trainer import Trained
from ..progress import Progress, unwatched
from ..reading.samples import simulated_campaign, simulated_grading, simulated_tests
from ..units import System
from ..what_if.binder_form import BinderForm
from ..what_if.profiler import anchored_on, ready_for
from ..what_if.scenario import Scenario
from .library import Item, Shelf
from .parts.laboratory import Laboratory
from .parts.performance import Performance
from .parts.road import Road
from .parts.submission import Submission
from .parts.worksheet import Worksheet
from .request import brief_in_force, example_request, example_stockpiles

Result = TypeVar("Result")
Role = Literal["data", "tests", "grading", "batch"]  # to train on, to fit curves to, to grade, and to predict
Rows = dict[str, dict[str, float | str]]  # a grid's cells that are not empty, by the row's id and the column's name

_STAND_INS = {"data": simulated_campaign, "tests": simulated_tests, "grading": simulated_grading}


@dataclass(frozen=True)
class View:
    """Where the user is looking. It is remembered, but it is not their work, so it is never undone."""

    page: str = "what_if"
    system: System = "SI"
    tested_name: str = ""  # the mix or binder that Master curves shows
    explored_id: str = ""  # the library's model whose profiler is open


@dataclass(frozen=True)
class Pin:
    mix: Scenario
    model: Model[Any] | None  # the one in use when it was pinned, where that is known


@dataclass(frozen=True)
class Draft:
    """A grid as the user left it, where that is more than the project could take in."""

    rows: Rows
    typed_over: Rows  # once the project no longer holds these, the draft is of something that has gone
    refusal: str


@dataclass(frozen=True, eq=False)
class Project:
    name: str = "My project"
    library: dict[str, Item] = field(default_factory=dict)  # by id, with the bin
    view: View = field(default_factory=View)
    drafts: dict[str, Draft] = field(default_factory=dict)  # by grid

    # Laboratory data and models
    in_use: dict[Role, str] = field(default_factory=dict)  # the ids of data sets
    layouts: tuple[UserLayout, ...] = ()  # the named ones, newest first, for later files
    retyped: tuple[Retyped, ...] = ()  # for the next upload of the same files
    fitting: Fitting = field(default_factory=Fitting)
    binder_form: BinderForm = field(default_factory=BinderForm)
    settings: Settings = field(default_factory=Settings)
    trained: Trained | None = None
    model_id: str = REFERENCE  # or a shipped model's name
    property_inputs: dict[str, float] = field(default_factory=dict)  # the profiler's, for a model of another property

    # What-if
    scenario: Scenario = field(default_factory=Scenario)
    typed_formula: dict[str, float] = field(default_factory=dict)  # values that do not agree with the rest yet
    pins: tuple[Pin, ...] = ()

    # The workbench. Shares are by the stockpile's id.
    request: Brief = field(default_factory=example_request)  # the brief, less its stockpiles and specification
    stockpiles: tuple[Stockpile, ...] = field(default_factory=example_stockpiles)
    is_blended: bool = True  # otherwise the gradation is free
    specification_id: str = ""  # or a shipped specification's key; empty for M 323
    hand_blend: HandBlend | None = None
    designs: Designs | None = None
    front: Designs | None = None  # cost against stiffness for those, once the user has chosen from it
    chosen: str = "Design 1"
    batch_mass_g: float = 4800.0
    worksheet: Worksheet = field(default_factory=Worksheet)

    # From the laboratory to the road
    laboratory: Laboratory = field(default_factory=Laboratory)
    performance: Performance = field(default_factory=Performance)
    submission: Submission = field(default_factory=Submission)
    road: Road = field(default_factory=Road)

    # Shared by every state of one project, and never stored
    memory: dict[Hashable, tuple[tuple[Any, ...], Any]] = field(default_factory=dict, repr=False)

    def remembered(self, key: Hashable, work_out: Callable[..., Result], *inputs: Any) -> Result:
        """`work_out(*inputs)`, which is done again only when one of them is another object."""
        before, result = self.memory.get(key, (None, None))
        if before is None or any(old is not new for old, new in zip(before, inputs, strict=True)):
            result = work_out(*inputs)
            self.memory[key] = inputs, result
        return cast(Result, result)

    @property
    def system(self) -> System:
        """The units that the user has chosen to see."""
        return self.view.system

    def items(self, shelf: Shelf) -> list[Item]:
        """One shelf of the library, in order of name."""
        kept = (item for item in self.library.values() if item.shelf == shelf and not item.deleted_at)
        return sorted(kept, key=lambda item: item.name.casefold())

    def item(self, item_id: str) -> Item | None:
        """None for one that has been deleted."""
        item = self.library.get(item_id)
        return item if item and not item.deleted_at else None

    def item_named(self, shelf: Shelf, name: str) -> Item | None:
        """The item of this name on a shelf, whatever its capitals, if there is one."""
        return next((item for item in self.items(shelf) if item.name.casefold() == name.casefold()), None)

    @property
    def binned(self) -> list[Item]:
        """The last deleted first."""
        deleted = (item for item in self.library.values() if item.deleted_at)
        return sorted(deleted, key=lambda item: (item.deleted_at, item.name), reverse=True)

    @property
    def corrections(self) -> dict[str, dict[str, str]]:
        """As `Choices` takes them."""
        return {item.value.signature: item.value.meanings for item in self.items("corrections")}

    def own(self, role: Role) -> Dataset | None:
        """The user's own data set in this role, if one is in use."""
        item = self.item(self.in_use.get(role, ""))
        return item.value if item else None

    def data_for(self, role: Role) -> Dataset:
        """Until the user has their own, simulated data stand in."""
        return self.own(role) or self.remembered(role, _STAND_INS[role])

    @property
    def dataset(self) -> Dataset:
        """The data that models learn from."""
        return self.data_for("data")

    @property
    def settings_in_force(self) -> Settings:
        """The training settings, as far as they apply to the data in use."""
        return self.remembered("settings", applicable, self.dataset, self.settings)

    def curves(self, progress: Progress = unwatched) -> Curves:
        """The master curves of the tests in use."""
        return self.remembered("curves", partial(fit_curves, progress=progress), self.data_for("tests"), self.fitting)

    @property
    def binders(self) -> dict[str, NamedBinder]:
        """The user's own, by name."""
        return {item.name: item.value for item in self.items("binder")}

    @property
    def binder_names(self) -> list[str]:
        """The user's own binders, and then the standard grades."""
        return [*self.binders, *GRADE_NAMES]

    def binder(self, name: str) -> NamedBinder:
        """The user's own binder of this name, or else the grade's default."""
        return self.binders.get(name) or NamedBinder.of_grade(name)

    @property
    def model_ids(self) -> list[str]:
        """The models of |E*|, which are those that the design pages can use."""
        own = [item.id for item in self.items("model") if item.value.is_modulus]
        return [REFERENCE, *own, *SHIPPED[1:]]

    @property
    def model_in_use(self) -> str:
        """The reference model stands in for one that could not be read."""
        return self.model_id if self.model_id in self.model_ids else REFERENCE

    def model_name(self, model_id: str) -> str:
        """What to call a model of the library, or one that ships."""
        if model_id in self.library:
            return self.library[model_id].name
        return "Reference model" if model_id == REFERENCE else KINDS[model_id].label

    def model(self, model_id: str = "") -> Model[Any]:
        """By default, the one in use."""
        model_id = model_id or self.model_in_use
        return self.library[model_id].value if model_id in self.library else shipped_model(model_id)

    def what_if(self, pin: int | None = None) -> tuple[Model[Any], Scenario]:
        """The model in use, anchored on the mix's test, and the mix with every input that the model needs."""
        scenario = self.scenario if pin is None else self.pins[pin].mix
        model = self.model()
        return self.remembered(("anchored", pin), anchored_on, model, scenario.test), ready_for(model, scenario)

    @property
    def specification(self) -> Specification | None:
        """The one in use, whether the user's own or shipped, or None for M 323."""
        if self.specification_id in SHIPPED_SPECIFICATIONS:
            return shipped_specification(self.specification_id)
        item = self.item(self.specification_id)
        return item.value if item else None

    @property
    def brief(self) -> Brief:
        """The request with its specification, and with the stockpiles if it is blended from them."""
        piles = self.stockpiles if self.is_blended else ()
        return self.remembered("brief", brief_in_force, self.request, piles, self.specification)
