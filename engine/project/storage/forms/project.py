"""The stored forms of library items, of the other parts of a project, and of its history."""

from typing import Any

from ....asphalt.specifications.specification import Specification
from ....design.stockpiles import Stockpile
from ....lab.master_curves.fitting import Fitting
from ....lab.master_curves.sigmoid import Method
from ....learning.files.model_schema import MODEL
from ....schema import (
    FLAG,
    NUMBER,
    NUMBERS_BY_NAME,
    TEXT,
    TEXTS_BY_NAME,
    Attachments,
    Form,
    by_name,
    document,
    optional,
    plain,
    record,
    several,
)
from ....units import System
from ...history import Entry, History, Step
from ...library import Corrections, Item, Shelf
from ...state import Draft, Pin, Role, Rows, View
from .binders import BINDER, BINDER_FORM
from .data import DATASET, LAYOUT, RETYPED
from .designs import BLEND, BRIEF, DESIGNS, MIX
from .laboratory import LABORATORY
from .performance import PERFORMANCE
from .road import ROAD
from .submission import SUBMISSION
from .training import SETTINGS, TRAINED
from .worksheet import WORKSHEET

_SHELVES: dict[Shelf, Form] = {
    "data": DATASET,
    "model": MODEL,
    "mix": MIX,
    "binder": BINDER,
    "designs": DESIGNS,
    "specification": document(Specification),
    "brief": BRIEF,
    "blend": BLEND,
    "binder_form": BINDER_FORM,
    "corrections": record(Corrections, signature=TEXT, meanings=TEXTS_BY_NAME),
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
    "layouts": ("The named layouts", several(LAYOUT)),
    "retyped": ("The retyped cells", several(RETYPED)),
    "fitting": (
        "The method for master curves",
        record(Fitting, method=optional(plain(Method)), energy=optional(NUMBER)),
    ),
    "binder_form": ("The entries on the Binders page", BINDER_FORM),
    "settings": ("The training settings", SETTINGS),
    "trained": ("The comparison of models", optional(TRAINED)),
    "model_id": ("Which model was in use", TEXT),
    "property_inputs": ("The profiler's inputs", NUMBERS_BY_NAME),
    "scenario": ("The What-if mix", MIX),
    "typed_formula": ("Values of the job-mix formula that were not in use yet", NUMBERS_BY_NAME),
    "pins": ("The pinned mixes", several(record(Pin, mix=MIX, model=optional(MODEL)))),
    "request": ("The brief", BRIEF),
    "stockpiles": ("The stockpiles", several(document(Stockpile))),
    "is_blended": ("Whether stockpiles were blended", FLAG),
    "specification_id": ("Which specification was in use", TEXT),
    "hand_blend": ("The blend by hand", optional(BLEND)),
    "designs": ("The workbench's designs", optional(DESIGNS)),
    "front": ("Cost against stiffness", optional(DESIGNS)),
    "chosen": ("Which design was chosen", TEXT),
    "batch_mass_g": ("The batch mass", NUMBER),
    "worksheet": ("The worksheet and the map", WORKSHEET),
    "laboratory": ("The laboratory design", LABORATORY),
    "performance": ("The cracking and rutting tests", PERFORMANCE),
    "submission": ("The job-mix formula", SUBMISSION),
    "road": ("The pavement section", ROAD),
}

_ENTRIES = by_name(optional(record(Entry, digest=TEXT, title=TEXT)))
_STEPS = several(record(Step, id=TEXT, name=TEXT, before=_ENTRIES, after=_ENTRIES))
HISTORY = record(History, done=_STEPS, undone=_STEPS)
