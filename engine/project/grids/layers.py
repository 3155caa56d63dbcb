"""The layers of the pavement section, a row each from the top."""

import math
from typing import Any

from ...documents import make
from ...errors import InputError
from ...glossary import MODULUS, quantity
from ...pavement.section import Layer, check_layers, layer_name
from ...units import System
from ..candidates import candidates
from ..commands.road import LAYERS_DRAFT, change_section
from ..state import Draft, Project, Rows
from .grid import Column, Grid, discard_draft

_NUMBER = "number"
_COMPARED = "compared"
_ASPHALT = "asphalt"
_OTHER = "other"
_MATERIALS = {_COMPARED: "The mixes compared", _ASPHALT: "Asphalt of this modulus", _OTHER: "Base or soil"}


class LayerGrid(Grid):
    name = "Layers"

    def key(self, project: Project) -> str:
        """With the layers in another order it is another grid, so that it is drawn again in that order."""
        return " ".join([LAYERS_DRAFT, *self.rows_in_use(project)])

    def columns(self, project: Project, system: System) -> list[Column]:
        """A layer's material is the mixes compared, one mix of the project's, or whatever has the modulus typed."""
        in_use = {layer.mix for layer in project.road.section_in_force.layers}
        mixes = dict.fromkeys(filter(None, in_use), "A mix that has gone")
        for key, candidate in candidates(project).items():
            if key in in_use or not key.startswith("binder "):
                mixes[key] = f"Mix: {candidate.name}"
        modulus = quantity("layer_mpa")
        return [
            Column(_NUMBER, "No."),
            Column("name", "Layer", is_text=True),
            Column("material", "Material", is_text=True, choices=_MATERIALS | mixes),
            Column.of("layer_mm", system),
            Column(MODULUS, modulus.title(system), modulus.unit(system)),  # under this name, 5,000 is five thousand
            Column.of("poisson", system),
        ]

    def rows_in_use(self, project: Project) -> Rows:
        """A row for each layer, under its id, or under its place if it has never been edited."""
        layers = enumerate(project.road.section_in_force.layers)
        return {layer.id or str(place): {_NUMBER: place + 1.0, **_cells_of(layer)} for place, layer in layers}

    def draft(self, project: Project) -> Draft | None:
        """Rows that are all in use are shown as they now stand: in order, and numbered afresh."""
        draft = super().draft(project)
        return draft if draft and (draft.refusal or not all(draft.rows.values())) else None

    def put_into_use(self, project: Project, rows: Rows) -> Project:
        """In the order of their numbers."""
        before = list(self.rows_in_use(project))
        in_order = sorted(rows, key=lambda key: _rank(key, rows[key], before))
        layers = [_layer(number, key, rows[key]) for number, key in enumerate(in_order, 1)]
        check_layers(layers, project.system)
        return change_section(discard_draft(project, self), layers=layers)


LAYERS = LayerGrid()


def _rank(key: str, row: dict[str, float | str], before: list[str]) -> tuple[float, float]:
    """A layer that is given another's number takes its place. One with no number goes just above the subgrade."""
    if "layer_mm" not in row and _NUMBER not in row:
        return math.inf, 0
    number = float(row.get(_NUMBER, len(before)))
    old_number = before.index(key) + 1 if key in before else math.inf
    return number, number - old_number


def _cells_of(layer: Layer) -> dict[str, float | str]:
    material = _ASPHALT if layer.is_asphalt else _OTHER
    if layer.modulus_mpa is None:
        material = layer.mix or _COMPARED
    cells = {
        "name": layer.name,
        "material": material,
        "layer_mm": layer.thickness_mm,
        MODULUS: layer.modulus_mpa,
        "poisson": layer.poisson,
    }
    return {column: cell for column, cell in cells.items() if cell is not None}


def _layer(number: int, key: str, row: dict[str, float | str]) -> Layer:
    name = layer_name(number, row.get("name"))
    material = row.get("material", _OTHER)
    is_mix = material not in (_ASPHALT, _OTHER)
    if is_mix and MODULUS in row:
        raise InputError(f"{name}: A mix has its own modulus. Clear the modulus, or choose another material.")
    if not is_mix and MODULUS not in row:
        raise InputError(f"{name}: It needs a modulus, or a mix as its material.")
    if "poisson" not in row:
        raise InputError(f"{name}: It needs a Poisson's ratio. That of asphalt is usually taken as 0.35.")
    fields: dict[str, Any] = {
        "id": key,
        "name": row.get("name"),
        "thickness_mm": row.get("layer_mm"),
        "modulus_mpa": row.get(MODULUS),
        "poisson": row["poisson"],
        "asphalt": True if material != _OTHER else None,
        "mix": material if is_mix and material != _COMPARED else None,
    }
    return make(Layer, fields, f"layer {row.get('name', number)}")
