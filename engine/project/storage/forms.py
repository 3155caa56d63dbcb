"""The stored form of everything in a project, at the current format version.

A change here is a new version: give it a step in `migrations`, and a project to open in tests/fixtures.
"""

from dataclasses import dataclass
from typing import Any

from ...arrays import Floats, Mask
from ...asphalt.binders.binder import NamedBinder
from ...asphalt.binders.recycling import Rap
from ...asphalt.specifications.specification import Specification
from ...data.choices import Choices
from ...data.dataset import Dataset, Exclusion
from ...data.findings import Finding, Severity
from ...data.sources import Reading, Source
from ...design.brief import Brief
from ...design.designs import Designs
from ...design.plant import HandBlend
from ...design.stockpiles import Stockpile
from ...lab.master_curves.fitting import Fitting
from ...lab.master_curves.sigmoid import Method
from ...learning.files.model_schema import MODEL
from ...learning.model import Model
from ...learning.training.comparison import Comparison, HeldOut
from ...learning.training.settings import Settings
from ...learning.training.trainer import Trained
from ...learning.training.training_set import prepare
from ...reading.samples import simulated_campaign
from ...schema import (
    BYTES,
    COUNT,
    FLAG,
    FLOATS,
    FLOATS_WITH_GAPS,
    INTS,
    MANY_INTS,
    MASK,
    NUMBER,
    NUMBERS_BY_NAME,
    TABLE,
    TEXT,
    TEXTS,
    Attachments,
    Form,
    MisfitError,
    by_name,
    converted,
    document,
    optional,
    plain,
    record,
    several,
)
from ...units import System
from ...what_if.binder_form import BinderForm, Way
from ...what_if.scenario import Scenario, Test
from ..history import Entry, History, Step
from ..library import Corrections, Item, Shelf
from ..state import Draft, Pin, Role, Rows, View

_TEXTS_BY_NAME = plain(dict[str, str])

# Data sets
_READING = record(Reading, header=TEXT, unit=TEXT, places=plain(list[int]))
_SOURCE = record(
    Source,
    name=TEXT,
    signature=TEXT,
    columns=by_name(_READING),
    rows=MANY_INTS,
    lines=MANY_INTS,
    blocks=MANY_INTS,
    sideways=FLAG,
)
_FINDING = record(Finding, severity=plain(Severity), kind=TEXT, message=TEXT, column=TEXT, rows=INTS)
_EXCLUSION = record(Exclusion, what=TEXT, reason=TEXT, rows=INTS, is_automatic=FLAG)
_CHOICES = record(
    Choices, sheets=TEXTS, answers=_TEXTS_BY_NAME, corrections=by_name(_TEXTS_BY_NAME), mix_names=_TEXTS_BY_NAME
)
_FILE = Form(
    write=lambda file, attachments: [file[0], BYTES.write(file[1], attachments)],
    read=lambda stored, attachments: (TEXT.read(stored[0], attachments), BYTES.read(stored[1], attachments)),
)
_DATASET = record(
    Dataset,
    table=TABLE,
    sources=several(_SOURCE),
    findings=several(_FINDING),
    exclusions=several(_EXCLUSION),
    files=several(_FILE),
    choices=_CHOICES,
    sheet_names=TEXTS,
    title=TEXT,
    id=TEXT,
)

# Binders and mixes
_BINDER = record(
    NamedBinder,
    name=TEXT,
    a=NUMBER,
    vts=NUMBER,
    curve=optional(several(NUMBER)),
    source=TEXT,
    grade_c=optional(plain(tuple[float, float])),
    id=TEXT,
)
_BINDER_FORM = record(
    BinderForm,
    way=plain(Way),
    grade=TEXT,
    tests=NUMBERS_BY_NAME,
    is_unaged=FLAG,
    model_id=TEXT,
    low_c=NUMBER,
    chosen=TEXT,
)


def _mix(test: Form) -> Form:
    return record(
        Scenario,
        name=TEXT,
        values=NUMBERS_BY_NAME,
        asphalt=_BINDER,
        rap=record(Rap, pb_pct=NUMBER, high_c=NUMBER, low_c=NUMBER),
        test=test,
        as_built_va_pct=optional(NUMBER),
        id=TEXT,
    )


_UNTESTED_MIX = _mix(plain(None))
_MIX = _mix(optional(record(Test, mix=_UNTESTED_MIX, readings=TABLE)))

# Designs
_BRIEF = document(Brief)
_BLEND = record(HandBlend, shares=NUMBERS_BY_NAME, pb_pct=NUMBER, grade=TEXT)
_DESIGNS = record(
    Designs,
    brief=_BRIEF,
    model=MODEL,
    table=TABLE,
    at_targets=TABLE,
    checks=TABLE,
    reachable=FLOATS,
    history=FLOATS_WITH_GAPS,
    at_ceiling=FLAG,
    unresolved=FLAG,
)

# Training
_SETTINGS = record(
    Settings,
    target=TEXT,
    group=optional(TEXT),
    inputs=optional(TEXTS),
    components=COUNT,
    hidden=optional(COUNT),
    restarts=COUNT,
    folds=COUNT,
    seed=COUNT,
)


@dataclass(frozen=True)
class _Validation:
    prior: Model[Any] | None
    mean_curve: Floats | None
    split: Mask
    held_out: dict[str, HeldOut]
    skipped: dict[str, str]


@dataclass(frozen=True)
class _Training:
    """Its rows are not stored, since they follow from the data set and the settings."""

    dataset: Dataset | None  # None for the simulated campaign that ships
    asked: Settings
    data_print: str
    validation: _Validation | None
    models: dict[str, Model[Any]]

    @classmethod
    def of(cls, trained: Trained) -> "_Training":
        validation = None
        if found := trained.comparison:
            validation = _Validation(found.prior, found.mean_curve, found.split, found.held_out, found.skipped)
        return cls(trained.dataset, trained.asked, trained.training.data_print, validation, trained.models)

    def trained(self) -> Trained:
        dataset = self.dataset or simulated_campaign()
        training = prepare(dataset, self.asked)
        has_other_rows = self.validation is not None and len(self.validation.split) != len(training.target)
        if dataset.fingerprint != self.data_print or has_other_rows:
            raise MisfitError("it is not of these data")
        comparison = Comparison(training, **vars(self.validation)) if self.validation else None
        return Trained(dataset, self.asked, training, comparison, self.models)


_VALIDATION = record(
    _Validation,
    prior=optional(MODEL),
    mean_curve=optional(FLOATS),
    split=MASK,
    held_out=by_name(record(HeldOut, by_group=FLOATS, covered=MASK, phase=optional(FLOATS), by_row=FLOATS)),
    skipped=_TEXTS_BY_NAME,
)
_TRAINING = record(
    _Training,
    dataset=optional(_DATASET),
    asked=_SETTINGS,
    data_print=TEXT,
    validation=optional(_VALIDATION),
    models=by_name(MODEL),
)

# The library
_SHELVES: dict[Shelf, Form] = {
    "data": _DATASET,
    "model": MODEL,
    "mix": _MIX,
    "binder": _BINDER,
    "designs": _DESIGNS,
    "specification": document(Specification),
    "brief": _BRIEF,
    "blend": _BLEND,
    "binder_form": _BINDER_FORM,
    "corrections": record(Corrections, signature=TEXT, meanings=_TEXTS_BY_NAME),
}
_ITEMS = {
    shelf: record(Item, id=TEXT, shelf=TEXT, name=TEXT, value=form, deleted_at=TEXT, data_id=TEXT)
    for shelf, form in _SHELVES.items()
}


def _write_item(item: Item, attachments: Attachments) -> Any:
    return _ITEMS[item.shelf].write(item, attachments)


def _read_item(stored: Any, attachments: Attachments) -> Item:
    return _ITEMS[stored["shelf"]].read(stored, attachments)


ITEM = Form(_write_item, _read_item)

# Every other field of a project, with what to call it if it cannot be read
PARTS: dict[str, tuple[str, Form]] = {
    "name": ("The project's name", TEXT),
    "view": (
        "The page and units last shown",
        record(View, page=TEXT, system=plain(System), tested_name=TEXT, explored_id=TEXT),
    ),
    "drafts": (
        "Edits that were not in use yet",
        by_name(record(Draft, rows=plain(Rows), typed_over=plain(Rows), refusal=TEXT)),
    ),
    "in_use": ("Which data sets were in use", plain(dict[Role, str])),
    "fitting": (
        "The method for master curves",
        record(Fitting, method=optional(plain(Method)), energy=optional(NUMBER)),
    ),
    "binder_form": ("The entries on the Binders page", _BINDER_FORM),
    "settings": ("The training settings", _SETTINGS),
    "trained": ("The comparison of models", optional(converted(_TRAINING, _Training.of, _Training.trained))),
    "model_id": ("Which model was in use", TEXT),
    "property_inputs": ("The profiler's inputs", NUMBERS_BY_NAME),
    "scenario": ("The What-if mix", _MIX),
    "typed_formula": ("Values of the job-mix formula that were not in use yet", NUMBERS_BY_NAME),
    "pins": ("The pinned mixes", several(record(Pin, mix=_MIX, model=optional(MODEL)))),
    "request": ("The brief", _BRIEF),
    "stockpiles": ("The stockpiles", several(document(Stockpile))),
    "is_blended": ("Whether stockpiles were blended", FLAG),
    "specification_id": ("Which specification was in use", TEXT),
    "hand_blend": ("The blend by hand", optional(_BLEND)),
    "typed_trial": ("A trial batch's measurements that were not in use yet", NUMBERS_BY_NAME),
    "designs": ("The workbench's designs", optional(_DESIGNS)),
    "front": ("Cost against stiffness", optional(_DESIGNS)),
    "chosen": ("Which design was chosen", TEXT),
    "batch_mass_g": ("The batch mass", NUMBER),
}

_ENTRIES = by_name(optional(record(Entry, digest=TEXT, title=TEXT)))
_STEPS = several(record(Step, id=TEXT, name=TEXT, before=_ENTRIES, after=_ENTRIES))
HISTORY = record(History, done=_STEPS, undone=_STEPS)
