"""A whole project: its parts, its library and its bin."""

import base64
import io
import json
import sqlite3
import zlib
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import pandas as pd

from ....learning.files.model_migration import kind_from_version_1, model_from_version_1
from ....schema import Attachments, MisfitError, attach, digest_of, reading
from ...history import Entries, Entry
from ...library import free_name, new_id
from .. import database
from ..database import ASIDE_KEY, Content, Contents
from ..parts import ITEM_KEY, stored_as
from .binders import upgraded_binder, upgraded_binder_form
from .data import attached, upgraded_dataset

# By a key of version 1, or what came before its slash: the shelf that takes it, and its title
_SHELVES = {
    "datasets": ("data", "Data set"),
    "own_models": ("model", "Model"),
    "binders": ("binder", "Binder"),
    "mixes": ("mix", "Mix"),
    "specifications": ("specification", "Specification"),
    "kept_designs": ("designs", "Designs"),
    "corrections": ("corrections", "Column corrections"),
    "scenario": ("mix", "What-if mix"),
    "pinned": ("mix", "Pinned mixes"),
    "brief": ("brief", "Brief and stockpiles"),
    "hand_blend": ("blend", "Blend by hand"),
    "designs": ("designs", "Designs"),
    "binder_form": ("binder_form", "Binder description"),
}
_UNCHANGED = ("name", "fitting", "settings", "property_inputs", "chosen", "batch_mass_g")
_VIEW = {"page": "what_if", "system": "SI", "tested_name": ""}
_LOOSEST_DESIGN_VA_PCT = 5  # one box held both kinds of voids, and more than this were as built


def upgrade(connection: sqlite3.Connection) -> None:
    """Rewrite an open file of version 1 as version 2. A part that cannot be read is carried over, set aside."""
    in_hand = connection.execute("SELECT key, checksum, body FROM parts").fetchall()
    binned = connection.execute("SELECT key, checksum, body, at FROM bin ORDER BY id").fetchall()
    new = _Upgrade({key: body for key, checksum, body in in_hand if _is_sound(key, checksum, body)})
    for key, checksum, body, *deleted_at in (*in_hand, *binned):
        try:
            with reading(key):
                if not _is_sound(key, checksum, body):
                    raise MisfitError("it is damaged")
                new.take(key, json.loads(body), *deleted_at)
        except MisfitError:
            new.set_aside(key, body)
    connection.execute("DROP TABLE parts")
    connection.execute("DROP TABLE bin")
    database.create_tables(connection, 2)
    database.write(connection, new.entries, new.contents)


def _is_sound(key: str, checksum: int, body: bytes) -> bool:
    return isinstance(body, bytes) and zlib.crc32(body, zlib.crc32(key.encode())) == checksum


class _Upgrade:
    def __init__(self, bodies: dict[str, bytes]) -> None:
        self.entries: Entries = {}
        self.contents: Contents = {}
        self._bodies = bodies
        self._ids: defaultdict[str, str] = defaultdict(new_id)  # by the old key, or a stockpile's name
        self._attachments: Attachments = {}  # of the part that is being written

    def take(self, key: str, old: Any, deleted_at: str = "") -> None:
        kind, _, name = key.partition("/")
        if kind == "pinned" and deleted_at:
            for mix in old:
                self._add_item("scenario", mix["name"], mix, new_id(), deleted_at)
        elif name or deleted_at:
            usual_name = old["name"] if kind == "scenario" else _SHELVES[kind][1]
            self._add_item(kind, name or usual_name, old, new_id() if deleted_at else self._ids[key], deleted_at)
        elif kind == "brief":
            self._split_brief(old)
        elif kind in _VIEW:
            view = {name: self._old(name, usual) for name, usual in _VIEW.items()}
            self._put("view", "The page and units last shown", view | {"explored_id": ""})
        elif kind != "spare_stockpiles":  # those go with the brief
            self._in_hand(kind, old)

    def set_aside(self, key: str, body: bytes | str) -> None:
        content = body if isinstance(body, bytes) else str(body).encode()
        kind, _, name = key.partition("/")
        title = _SHELVES[kind][1] if kind in _SHELVES else kind.replace("_", " ").capitalize()
        self.contents[digest_of(content)] = Content(content)
        self.entries[f"{ASIDE_KEY}{key}/{new_id()}"] = Entry(digest_of(content), f"{title}: {name}" if name else title)

    def _old(self, key: str, usual: Any) -> Any:
        return json.loads(self._bodies[key]) if key in self._bodies else usual

    def _id_of(self, shelf: str, name: str) -> str:
        key = f"{shelf}/{name}"
        return self._ids[key] if key in self._bodies else ""

    def _put(self, key: str, title: str, stored: Any) -> None:
        self.entries[key], contents = stored_as(title, stored, self._attachments)
        self.contents |= contents
        self._attachments = {}

    def _in_hand(self, key: str, old: Any) -> None:
        converters: dict[str, tuple[str, str, Callable[[Any], Any]]] = {
            "in_use": ("in_use", "Which data sets were in use", self._in_use),
            "model_name": ("model_id", "Which model was in use", lambda name: self._id_of("own_models", name) or name),
            "binder_form": ("binder_form", "The entries on the Binders page", self._binder_form),
            "scenario": ("scenario", "The What-if mix", self._mix),
            "pinned": ("pins", "The pinned mixes", lambda old: [{"mix": self._mix(mix), "model": None} for mix in old]),
            "hand_blend": ("hand_blend", "The blend by hand", self._blend),
            "designs": ("designs", "The workbench's designs", self._designs),
            "front": ("front", "Cost against stiffness", self._designs),
            "trained": ("trained", "The comparison of models", self._trained),
        }
        if key in _UNCHANGED:
            self._put(key, key.replace("_", " ").capitalize(), old)
        else:
            new_key, title, convert = converters[key]
            self._put(new_key, title, None if old is None else convert(old))

    def _add_item(self, kind: str, name: str, old: Any, item_id: str, deleted_at: str = "") -> None:
        shelf, title = _SHELVES[kind]
        data_id = ""
        match shelf:
            case "data":
                value = upgraded_dataset(old, item_id, self._attachments)
            case "model":
                value = model_from_version_1(old)
                data_id = self._id_of("datasets", old["source"])
            case "mix":
                value = self._mix(old) | {"id": item_id}
            case "binder":
                value = upgraded_binder(old, item_id)
            case "specification":
                value = old | {"id": item_id}
            case "designs":
                value = self._designs(old)
            case "blend":
                value = self._blend(old)
            case "binder_form":
                value = self._binder_form(old)
            case "corrections":
                value, name = {"signature": name, "meanings": old}, ", ".join(old) or name
            case _:
                value = old
        item = {"id": item_id, "shelf": shelf, "name": name, "value": value}
        self._put(ITEM_KEY + item_id, f"{title}: {name}", item | {"deleted_at": deleted_at, "data_id": data_id})

    def _split_brief(self, old: dict[str, Any]) -> None:
        brief = self._brief(old)
        piles = brief["stockpiles"] or self._stockpiles(self._old("spare_stockpiles", []))
        for blend in ("trial", "existing"):
            if brief[blend]:
                brief[blend] = self._blend(brief[blend])
        self._put("stockpiles", "The stockpiles", piles)
        self._put("is_blended", "Whether stockpiles were blended", bool(brief["stockpiles"]))
        self._put("specification_id", "Which specification was in use", self._specification_id(old["specification"]))
        self._put("request", "The brief", brief | {"stockpiles": [], "specification": None})

    def _specification_id(self, in_use: dict[str, Any] | None) -> str:
        """The brief's copy could differ from the library's, or outlive it. Then it joins the library."""
        if in_use is None:
            return ""
        key = f"specifications/{in_use['name']}"
        if self._old(key, None) == in_use:
            return self._ids[key]
        taken = [each.partition("/")[2] for each in self._bodies if each.startswith("specifications/")]
        name = free_name(in_use["name"], taken)
        item_id = new_id() if key in self._bodies else self._ids[key]
        self._add_item("specifications", name, in_use | {"name": name}, item_id)
        return item_id

    def _in_use(self, old: dict[str, str]) -> dict[str, str]:
        return {role: data_id for role, name in old.items() if (data_id := self._id_of("datasets", name))}

    def _trained(self, old: dict[str, Any]) -> dict[str, Any]:
        name = self._old("in_use", {}).get("data", "")
        dataset = self._old(f"datasets/{name}", None)
        data_id = self._id_of("datasets", name)
        validation = old["validation"]
        if validation:
            validation = validation | {
                "prior": validation["prior"] and model_from_version_1(validation["prior"]),
                "held_out": {kind_from_version_1(kind): each for kind, each in validation["held_out"].items()},
            }
        return old | {
            "dataset": dataset and upgraded_dataset(dataset, data_id, self._attachments),
            "validation": validation,
            "models": {kind_from_version_1(kind): model_from_version_1(model) for kind, model in old["models"].items()},
        }

    def _binder(self, old: dict[str, Any]) -> dict[str, Any]:
        return upgraded_binder(old, self._id_of("binders", old["name"]) if old["source"] else "")

    def _binder_form(self, old: dict[str, Any]) -> dict[str, Any]:
        return upgraded_binder_form(old, self._id_of("own_models", old["model_name"]))

    def _mix(self, old: dict[str, Any]) -> dict[str, Any]:
        test = old["test"]
        if test:
            readings = pd.read_parquet(io.BytesIO(base64.b64decode(test["readings"])))
            marked = readings.assign(simulated=test["simulated"]).reset_index(drop=True).to_parquet()
            test = {"mix": self._mix(test["mix"]), "readings": attach(marked, self._attachments), "strength_kpa": None}
            test["strength_va_pct"] = 7.0
        voids = old["values"]["va_pct"]
        return old | {
            "asphalt": self._binder(old["asphalt"]),
            "test": test,
            "as_built_va_pct": voids if voids > _LOOSEST_DESIGN_VA_PCT else None,
            "id": "",
            "vma_basis": "assumed",
            "filled_in": [],
        }

    def _stockpiles(self, old: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [pile | {"id": self._ids[f"stockpiles/{pile['name']}"]} for pile in old]

    def _blend(self, old: dict[str, Any]) -> dict[str, Any]:
        return old | {"shares": {self._ids[f"stockpiles/{name}"]: share for name, share in old["shares"].items()}}

    def _brief(self, old: dict[str, Any]) -> dict[str, Any]:
        own = old["specification"]
        return old | {
            "stockpiles": self._stockpiles(old["stockpiles"]),
            "binder": old["binder"] | {"own": [self._binder(each) for each in old["binder"]["own"]]},
            "specification": own and own | {"id": self._ids[f"specifications/{own['name']}"]},
        }

    def _designs(self, old: dict[str, Any]) -> dict[str, Any]:
        tables = {name: attached(old[name], self._attachments) for name in ("table", "at_targets", "checks")}
        # They were found with neither limit, and must not claim to meet them.
        brief = self._brief(old["brief"]) | {"min_share_pct": 0, "min_control_pct": 0}
        return old | tables | {"brief": brief, "model": model_from_version_1(old["model"])}
