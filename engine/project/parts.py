"""A project as named parts, each of which is stored as JSON. docs/architecture.md describes the format."""

from dataclasses import dataclass, fields
from functools import cache
from typing import Any, get_args, get_type_hints

from pydantic import TypeAdapter

from ..arrays import Floats, Mask
from ..learning.comparison import Comparison, HeldOut
from ..learning.model_file import AnyModel
from ..learning.settings import Settings
from ..learning.training import Trained
from ..learning.training_set import prepare
from .work import Project

# Each entry of these is a part of its own, so that two tabs can add to one.
SHELVES = {
    "datasets": "Data set", "own_models": "Model", "binders": "Binder", "mixes": "Mix",
    "specifications": "Specification", "kept_designs": "Designs", "corrections": "Column corrections",
}  # fmt: skip
_IN_HAND = {
    "scenario": "What-if mix", "pinned": "Pinned mixes", "brief": "Brief and stockpiles", "hand_blend": "Blend by hand",
    "designs": "Designs", "binder_form": "Binder description",
}  # fmt: skip


@dataclass(frozen=True)
class _Validation:
    prior: AnyModel | None
    mean_curve: Floats | None
    split: Mask
    held_out: dict[str, HeldOut]
    skipped: dict[str, str]


@dataclass(frozen=True)
class _Training:
    """Its rows are not stored, since they follow from the data set and the settings."""

    asked: Settings
    data_print: str
    validation: _Validation | None
    models: dict[str, AnyModel]


def parts_of(project: Project) -> dict[str, Any]:
    values = {each.name: getattr(project, each.name) for each in fields(Project) if not each.name.startswith("_")}
    entries = {f"{shelf}/{name}": entry for shelf in SHELVES for name, entry in values.pop(shelf).items()}
    return entries | values


def title_of(key: str) -> str:
    """Empty for a setting, which is not worth keeping an earlier value of."""
    shelf, _, name = key.partition("/")
    return f"{SHELVES[shelf]}: {name}" if shelf in SHELVES else _IN_HAND.get(key, "")


def is_loss(key: str, old: Any, new: Any) -> bool:
    """Whether this change throws work away, rather than editing it."""
    match key.partition("/")[0]:
        case "datasets":
            return not dict(old.files).keys() <= dict(new.files).keys()
        case "own_models" | "binders" | "mixes" | "kept_designs":
            return True
        case "specifications":
            return sum(len(size.rules) for size in new.sizes) < sum(len(size.rules) for size in old.sizes)
        case "scenario":
            return old.name != new.name or (old.test is not None and old.test is not new.test)
        case "pinned":
            return len(new) < len(old)
        case "brief":
            changed = [pile for pile in old.stockpiles if pile not in new.stockpiles]
            is_shorter = len(new.stockpiles) < len(old.stockpiles) or len(new.targets) < len(old.targets)
            return (
                len(changed) > 1
                or is_shorter
                or bool(old.trial and old.trial != new.trial)
                or len(_differences(old, new)) > 3
            )
    return key == "designs" and old is not None


def _differences(old: Any, new: Any) -> list[str]:
    return [name for name, value in old if getattr(new, name) != value]


@cache
def _adapter(field: str) -> TypeAdapter[Any]:
    kind: Any = _Training | None if field == "trained" else get_type_hints(Project, include_extras=True)[field]
    return TypeAdapter(get_args(kind)[1] if field in SHELVES else kind)


def encode(key: str, value: Any) -> bytes:
    if isinstance(value, Trained):
        found = value.comparison
        validation = _Validation(*(getattr(found, each.name) for each in fields(_Validation))) if found else None
        value = _Training(value.asked, value.training.data_print, validation, value.models)
    return _adapter(key.partition("/")[0]).dump_json(value)


def place(project: Project, key: str, body: bytes) -> Any:
    """Decode a part into the project, and return it. `trained` must come after the data sets."""
    field, _, name = key.partition("/")
    value = _adapter(field).validate_json(body)
    if isinstance(value, _Training):
        value = _trained(project, value)
    setattr(project, field, getattr(project, field) | {name: value} if field in SHELVES else value)
    return value


def _trained(project: Project, stored: _Training) -> Trained | None:
    if project.dataset.fingerprint != stored.data_print:
        return None
    training = prepare(project.dataset, stored.asked)
    comparison = Comparison(training, **vars(stored.validation)) if stored.validation else None
    return Trained(stored.asked, training, comparison, stored.models)
