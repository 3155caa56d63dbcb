"""Mixes in one section, each against a baseline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..errors import InputError
from ..methods.normal import NORMAL_90
from . import equivalence
from .mixes import LayerMixes, RoadMix
from .response import Profile, profile
from .section import Section
from .year import Year, share_of, year_of

# The error of a mix's curve is mostly a shift, which is the same in every season. In thin asphalt a shift helps in
# summer and harms in winter, and so cancels. The error is therefore also drawn as a tilt, of opposite signs in the
# coldest and the hottest season. In standard deviations, with Mixwright's own allowance for the tilt:
_SHIFTS = NORMAL_90 * np.array([0, -1, 1, 0, 0])
_TILTS = NORMAL_90 * np.array([0, 0, 0, -0.7, 0.7])
_WHOLE_TILT_C = 15.0  # either way from the middle of the year's temperatures
_BARELY_MICROSTRAIN = 10  # Mixwright's own


class Ranged(NamedTuple):
    """A figure, with the ends of its 90% interval. Any of them is NaN where there is none."""

    value: float
    low: float
    high: float

    @classmethod
    def among(cls, draws: Floats) -> "Ranged":
        """From its value in each draw, of which the first has no error."""
        return cls(float(draws[0]), float(draws.min()), float(draws.max()))

    def times(self, factor: float, less: float = 0.0) -> "Ranged":
        """Multiplied by a positive factor, and then reduced by `less`."""
        return Ranged(*(each * factor - less for each in self))


UNKNOWN = Ranged(math.nan, math.nan, math.nan)


@dataclass(frozen=True, eq=False)
class Outcome:
    """What one mix does in the section, against the baseline. Each figure is worked out when it is first wanted."""

    section: Section
    mix: RoadMix
    other_layers: LayerMixes  # the layers that keep one mix throughout
    against: "Outcome | None" = None  # None for the baseline itself

    @property
    def baseline(self) -> "Outcome":
        """What the ratios are against."""
        return self.against or self

    @property
    def layer_mixes(self) -> LayerMixes:
        """The mix in each layer that has one."""
        return {**self.other_layers, **dict.fromkeys(self.section.compared, self.mix)}

    @cached_property
    def year(self) -> Year:
        """In one version: the section as it stands."""
        return year_of(self.section, self.layer_mixes)

    @cached_property
    def _drawn(self) -> Year:
        """A version for each draw of the error in the ratio of this mix's modulus to the baseline's."""
        if self.against is None:
            return self.year
        changes = np.zeros((len(_SHIFTS), *self.year.modulus_mpa.shape[1:]))
        for place in self.section.compared:
            loads = self.year.loads(place)
            middle_c = (loads.temperature_c.min() + loads.temperature_c.max()) / 2
            warmth = np.clip((loads.temperature_c - middle_c) / _WHOLE_TILT_C, -1, 1)
            draws = _SHIFTS[:, None] + _TILTS[:, None] * warmth
            changes[..., place] = draws * self.mix.modulus.deviation_from(self.against.mix.modulus, *loads)
        return self.year.stiffened(changes)

    @property
    def binder_ratio(self) -> float:
        """The part of the fatigue ratio that voids and binder give directly. NaN if either mix's are not known."""
        if self.against is None or self.section.cracking_layer not in self.section.compared:
            return 1.0
        return self.mix.binder_factor / self.against.mix.binder_factor

    @cached_property
    def fatigue_ratio(self) -> Ranged:
        """Its fatigue life over the baseline's: more is better."""
        by_stiffness = self._ratio(self.baseline.year.fatigue, self._drawn.fatigue)
        return by_stiffness if math.isnan(self.binder_ratio) else by_stiffness.times(self.binder_ratio)

    @cached_property
    def rutting_ratio(self) -> Ranged:
        """The rut in the asphalt over the baseline's: less is better."""
        return self._ratio(self._drawn.rutting, self.baseline.year.rutting)

    @cached_property
    def subgrade_ratio(self) -> Ranged:
        """The loads that the subgrade can bear, over the baseline's: more is better."""
        return self._ratio(self.baseline.year.subgrade_damage, self._drawn.subgrade_damage)

    def _ratio(self, above: Floats, below: Floats) -> Ranged:
        if self.against is None:
            return Ranged(1.0, 1.0, 1.0)
        if not (above[0] > 0 and below[0] > 0):
            return UNKNOWN
        return Ranged.among(np.where((above > 0) & (below > 0), share_of(*np.broadcast_arrays(above, below)), np.nan))

    @property
    def is_barely_in_tension(self) -> bool:
        """As on a stiff base, where the strain passes through zero, and a millimetre can change the life manyfold."""
        tensile = self.year.strains.tensile
        return bool(tensile.min() <= 0 and tensile.max() < _BARELY_MICROSTRAIN)

    @cached_property
    def branch(self) -> equivalence.Branch:
        """The thicknesses among which its equivalent one is sought."""
        return equivalence.own_branch(self.section, self.layer_mixes)

    @cached_property
    def equivalent_mm(self) -> Ranged:
        """The thickness of the compared layers, together, that would give it the baseline's fatigue life."""
        ratio = self.fatigue_ratio
        if ratio == (1, 1, 1):
            return ratio.times(self.section.compared_mm)
        if math.isnan(ratio.value) or self.is_barely_in_tension:
            return UNKNOWN
        value, at_low, at_high = map(self.branch.thickness_for, ratio)
        if math.isnan(value):
            return UNKNOWN
        return Ranged(value, at_high, at_low) if self.branch.rises else Ranged(value, at_low, at_high)

    @property
    def trades_thickness(self) -> bool:
        """Whether it has an equivalent thickness that could be designed to.

        Where thinner asphalt lasts longer, the poorer mix would seem to save money.
        """
        if self.fatigue_ratio == (1, 1, 1):
            return True
        return not math.isnan(self.equivalent_mm.value) and self.branch.rises

    @property
    def tonnes(self) -> Ranged:
        """Of the mix in a lane-kilometre, at that thickness."""
        return self.equivalent_mm.times(self.mix.tonnes_per_mm) if self.trades_thickness else UNKNOWN

    @property
    def tonnes_change_pct(self) -> Ranged:
        """Against the baseline, which is the change in cost too if a tonne of each costs the same."""
        return self.tonnes.times(100 / self.baseline.tonnes.value, less=100)

    @property
    def cost(self) -> Ranged:
        """Of those tonnes. NaN for a mix with no price."""
        return self.tonnes.times(self.mix.cost_per_tonne)

    @property
    def cost_change(self) -> Ranged:
        """Of a lane-kilometre, against the baseline. NaN unless both have a price."""
        return self.cost.times(1, less=self.baseline.cost.value)

    @property
    def cost_change_as_drawn(self) -> float:
        """The same at the section's own thickness, whatever the life."""
        cost = self.section.compared_mm * self.mix.tonnes_per_mm * self.mix.cost_per_tonne
        return cost - self.baseline.cost.value

    @property
    def worst_season(self) -> int:
        """The one that does the most fatigue damage, counted from 0."""
        return int(self.year.fatigue_by_season[0].argmax())

    @cached_property
    def seasons(self) -> pd.DataFrame:
        """A row a season. The temperature and the modulus are those of the highest compared layer."""
        year = self.year
        place = self.section.compared[0]
        fatigue = year.fatigue_by_season[0]
        rutting = year.rutting_by_season[0]
        columns = {
            "mix_id": self.mix.name,
            "air_c": self.section.air_c,
            **year.loads(place)._asdict(),
            "e_star_mpa": year.modulus_mpa[0, :, place],
            "tensile_microstrain": year.strains.tensile[0],
            "subgrade_microstrain": year.strains.subgrade[0],
            "fatigue_share_pct": 100 * share_of(fatigue, fatigue.sum()),
            "rutting_share_pct": 100 * share_of(rutting, rutting.sum()),
        }
        return pd.DataFrame(columns)


@dataclass(frozen=True, eq=False)
class Comparison:
    """The baseline comes first."""

    section: Section
    outcomes: tuple[Outcome, ...]

    @property
    def baseline(self) -> Outcome:
        """What the others are set against."""
        return self.outcomes[0]

    @property
    def others(self) -> tuple[Outcome, ...]:
        """Every mix but the baseline."""
        return self.outcomes[1:]

    @property
    def mixes(self) -> list[RoadMix]:
        """Those that are compared, and those that other layers keep."""
        return list(dict.fromkeys([*(each.mix for each in self.outcomes), *self.baseline.other_layers.values()]))

    @property
    def simulated(self) -> bool:
        """Whether any mix's modulus rests on simulated data."""
        return any(mix.modulus.simulated for mix in self.mixes)

    def profiles(self, season: int) -> dict[str, Profile]:
        """Strain against depth in one season, by the mix's name."""
        return {each.mix.name: profile(self.section, each.year.modulus_mpa[0, season]) for each in self.outcomes}

    def table(self) -> pd.DataFrame:
        """A row a mix and season, with the mix's figures and the ends of their intervals on each of its rows."""
        tables = []
        for outcome in self.outcomes:
            figures = {
                ("fatigue_ratio", "fatigue_low", "fatigue_high"): outcome.fatigue_ratio,
                ("rutting_ratio", "rutting_low", "rutting_high"): outcome.rutting_ratio,
                ("equivalent_mm", "equivalent_low_mm", "equivalent_high_mm"): outcome.equivalent_mm,
                ("subgrade_ratio", "subgrade_low", "subgrade_high"): outcome.subgrade_ratio,
                ("cost_per_lane_km", "cost_low", "cost_high"): outcome.cost,
            }
            columns = {"in_place_va_pct": outcome.mix.va_pct}
            for names, figure in figures.items():
                columns |= dict(zip(names, figure, strict=True))
            tables.append(outcome.seasons.assign(**columns))
        table = pd.concat(tables, ignore_index=True)
        if table["cost_per_lane_km"].isna().all():
            table = table.drop(columns=["cost_per_lane_km", "cost_low", "cost_high"])
        return table.assign(simulated="true") if self.simulated else table


def compare(section: Section, mixes: Sequence[RoadMix], other_layers: LayerMixes | None = None) -> Comparison:
    """Each mix in turn in the compared layers, against the first. `other_layers` fills those that name one."""
    other_layers = other_layers or {}
    if not section.compared:
        raise InputError("Every layer has a modulus, so there is no layer to compare mixes in.")
    for place, layer in enumerate(section.layers):
        if layer.mix and place not in other_layers:
            raise InputError(f"{section.names[place]}: Its mix is not among those that are available.")
    baseline = Outcome(section, mixes[0], other_layers)
    return Comparison(section, (baseline, *(Outcome(section, mix, other_layers, baseline) for mix in mixes[1:])))
