"""A pavement section with its load and climate, and its TOML file."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from ..documents import Id, Part, load, make, within
from ..errors import InputError
from ..glossary import quantity
from ..units import System

MOST_LAYERS = 6
MOST_SEASONS = 52
USUAL_SPACING_MM = 330.0
_KPA_PER_MPA = 1e3
_NEWTONS_PER_KN = 1e3
_LIMITED_AS = {"thickness_mm": "layer_mm", "modulus_mpa": "layer_mpa", "poisson": "poisson"}  # in the glossary


class Wheel(Part):
    """By default, half of an 80 kN axle on dual tyres, which share the wheel's load."""

    wheel_kn: Annotated[float, within("wheel_kn")] = 40.0
    pressure_kpa: Annotated[float, within("tyre_pressure_kpa")] = 700.0
    spacing_mm: Annotated[float, within("tyre_spacing_mm")] = USUAL_SPACING_MM  # between centres; 0 is a single tyre
    speed_kmh: Annotated[float, within("speed_kmh")] = 80.0

    @property
    def pressure_mpa(self) -> float:
        """The contact pressure, in the unit of the moduli."""
        return self.pressure_kpa / _KPA_PER_MPA

    @property
    def radius_mm(self) -> float:
        """Of each tyre's circle of contact."""
        tyres = 2 if self.spacing_mm else 1
        return math.sqrt(self.wheel_kn * _NEWTONS_PER_KN / tyres / (math.pi * self.pressure_mpa))

    def checked(self, system: System = "SI") -> Self:
        """Itself, unless its tyres would stand on one another."""
        # The circles are wider than real tyres, so they may overlap a little.
        if 0 < self.spacing_mm < self.radius_mm:
            spacing = quantity("tyre_spacing_mm")
            raise InputError(
                f"Dual tyres {spacing.text(self.spacing_mm, system)} apart would stand on one another: each touches "
                f"the road over a radius of {spacing.text(self.radius_mm, system)}."
            )
        return self


class Climate(Part):
    """The mean air temperature of each month or season. They carry equal traffic."""

    air_c: tuple[Annotated[float, within("air_c")], ...] = Field(min_length=1, max_length=MOST_SEASONS)


class Layer(Part):
    """One with no modulus is a mix: the one that `mix` names, or else each of the mixes compared, in turn."""

    name: str | None = Field(default=None, max_length=100)
    thickness_mm: float | None = None
    modulus_mpa: float | None = None
    poisson: float
    asphalt: bool | None = None
    mix: str | None = None
    id: Id = ""

    @property
    def is_compared(self) -> bool:
        """Whether the mixes that are compared take this layer's place."""
        return self.modulus_mpa is None and self.mix is None

    @property
    def is_asphalt(self) -> bool:
        """A mix is asphalt without saying so."""
        return bool(self.asphalt) or self.modulus_mpa is None


class Section(Part):
    """Bonded layers from the top down. The last is the subgrade, which goes on for ever."""

    load: Wheel = Wheel()
    climate: Climate | None = None
    layers: tuple[Layer, ...]

    @property
    def names(self) -> list[str]:
        """What to call each layer."""
        return [layer_name(number, layer.name) for number, layer in enumerate(self.layers, 1)]

    @property
    def thickness_mm(self) -> list[float]:
        """Of each layer above the subgrade."""
        return [layer.thickness_mm or 0.0 for layer in self.layers[:-1]]

    @property
    def asphalt(self) -> list[int]:
        """The places of the asphalt layers, counted from 0."""
        return [place for place, layer in enumerate(self.layers) if layer.is_asphalt]

    @property
    def asphalt_mm(self) -> float:
        """The thickness of those layers together."""
        return sum(self.thickness_mm[place] for place in self.asphalt)

    @property
    def compared(self) -> list[int]:
        """The places of the layers that the mixes are compared in."""
        return [place for place, layer in enumerate(self.layers) if layer.is_compared]

    @property
    def compared_mm(self) -> float:
        """The thickness of those layers together."""
        return sum(self.thickness_mm[place] for place in self.compared)

    @property
    def cracking_layer(self) -> int:
        """The place of the layer under which tension is taken: the lowest of asphalt, or else the top one."""
        return max(self.asphalt, default=0)

    @property
    def has_mixes(self) -> bool:
        """Whether any layer takes its modulus from a mix, and so changes with the seasons."""
        return any(layer.modulus_mpa is None for layer in self.layers)

    @property
    def air_c(self) -> tuple[float, ...]:
        """The climate's temperatures, if it has a climate."""
        return self.climate.air_c if self.climate else ()

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        check_layers(self.layers)
        self.load.checked()
        if self.has_mixes and not self.climate:
            raise ValueError("a mix's modulus depends on the temperature, so it needs [climate] with air_c")
        return self


def layer_name(number: int, name: object) -> str:
    """A layer's own name, or else its number from the top."""
    return str(name) if name else f"Layer {number}"


def check_layers(layers: Sequence[Layer], system: System = "SI") -> None:
    """Raises `InputError`, with the name of the layer at fault, if these layers cannot make a pavement."""
    if not layers:
        raise InputError("It has no layers.")
    for number, layer in enumerate(layers, 1):
        try:
            if number > MOST_LAYERS:
                raise InputError(f"A section has at most {MOST_LAYERS} layers, with the subgrade.")
            _check_layer(layer, number == len(layers), system)
        except InputError as error:
            raise InputError(f"{layer_name(number, layer.name)}: {error}") from error
    if any(layer.mix for layer in layers) and not any(layer.is_compared for layer in layers):
        name = next(layer_name(number, layer.name) for number, layer in enumerate(layers, 1) if layer.mix)
        raise InputError(f"{name}: It keeps one mix, and no layer is left for the mixes that are compared.")


def _check_layer(layer: Layer, is_last: bool, system: System) -> None:
    for key, name in _LIMITED_AS.items():
        if (value := getattr(layer, key)) is not None:
            quantity(name).checked(value, system)
    if is_last and layer.thickness_mm is not None:
        raise InputError("The last layer is the subgrade, which has no thickness. Clear it, or add a layer below.")
    if is_last and layer.is_asphalt:
        raise InputError("The last layer is the subgrade. It needs a modulus, and cannot be asphalt.")
    if not is_last and layer.thickness_mm is None:
        raise InputError("It needs a thickness. Only the last layer has none.")
    if layer.modulus_mpa is None and layer.asphalt is False:
        raise InputError("It needs a modulus, since it is not asphalt.")
    if layer.modulus_mpa is not None and layer.mix:
        raise InputError("It has both a mix and a modulus. Give one of them.")


class _Outline(Part):
    """A section whose layers are not read yet, so that a refusal of one can give its name."""

    load: Wheel = Wheel()
    climate: Climate | None = None
    layers: tuple[dict[str, Any], ...]

    def section(self) -> Section:
        layers = []
        for number, fields in enumerate(self.layers, 1):
            layers.append(make(Layer, fields, f"layer {fields.get('name') or number}"))
        return make(Section, dict(self) | {"layers": layers}, "section")


def make_section(fields: dict[str, Any]) -> Section:
    """A section from the keys of its file."""
    return make(_Outline, fields, "section").section()


def load_section(content: bytes) -> Section:
    """A section from its file's content."""
    return load(_Outline, content, "section").section()
