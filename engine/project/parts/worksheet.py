"""What the user has set on the Stockpiles page, the blend worksheet and the design map."""

from dataclasses import dataclass


@dataclass(frozen=True)
class MapView:
    """A stockpile's share is named by its id. What no longer suits the brief is kept, and a default stands in."""

    axes: tuple[str, ...] = ()  # across, and up
    contours: tuple[str, ...] | None = None  # None until the user chooses
    zoom: float = 1.0  # times the usual reach from the design
    is_around_worksheet: bool = False  # otherwise, around the chosen design
    point: tuple[float, ...] = ()  # the mix that was clicked, on `axes`
    point_origin: tuple[float, ...] = ()  # where the centre then was. Around another centre, the point is another mix.


@dataclass(frozen=True)
class Worksheet:
    """The blend on the worksheet is the project's `hand_blend`."""

    added_sieves_mm: tuple[float, ...] = ()  # which the stockpile grid shows even while they are empty
    locked: tuple[str, ...] = ()  # the ids of the stockpiles whose shares the optimiser leaves alone
    compared: tuple[str, ...] = ()  # the ids of kept blends, and the names of designs
    map: MapView = MapView()
