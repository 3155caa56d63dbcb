"""A mix that the user is trying, on the worksheet or the map: its checks, its moduli, and the brief's own limits."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt import volumetrics
from ..asphalt.binders.recycling import Virgins
from ..asphalt.mix import Cases
from ..asphalt.specifications.rounding import true_bounds
from ..asphalt.specifications.specification import Limit
from ..errors import InputError
from ..glossary import COST, MODULUS, SHARE
from ..learning.model import Model, Prediction
from ..what_if.profiler import extras_of
from .brief import Brief
from .designs import Designs
from .judging import blend_checks
from .plant import HandBlend, Plant

_FLOAT_ERROR = 1e-6


class Breach(NamedTuple):
    """One end of a limit that some of a set of mixes break."""

    rule: str  # the quantity that is limited
    bound: float
    is_maximum: bool
    excess: Floats  # for each mix, in the quantity's unit: positive beyond the limit, and NaN where it is not known
    target: int | None = None  # counted from 0, for a limit on the modulus


@dataclass(frozen=True, eq=False)
class Candidate:
    """One mix at the brief's design voids. Its VMA is what would give those voids, so it is assumed."""

    brief: Brief
    model: Model[Any]
    case: Cases
    grade: str  # the virgin binder's name

    @classmethod
    def of_blend(cls, brief: Brief, model: Model[Any], blend: HandBlend) -> "Candidate":
        """A blend whose shares are by name. They are scaled to 100%."""
        shares = np.array([[blend.shares.get(pile.name, 0.0) for pile in brief.stockpiles]])
        if not shares.any():
            raise InputError("Give some stockpile a share.")
        case = blended(Plant(brief), 100 * shares / shares.sum(), np.array([blend.pb_pct]), blend.grade)
        return cls(brief, model, case, blend.grade)

    @classmethod
    def of_design(cls, found: Designs, name: str) -> "Candidate":
        """One of the designs, under the brief and the model that it was found with."""
        if found.brief.stockpiles:
            return cls.of_blend(found.brief, found.model, found.as_blend(name))
        row = found.only(name)
        return cls(found.brief, found.model, Cases.from_table(row), row.iloc[0].get("binder_grade", ""))

    def __getitem__(self, name: str) -> float:
        return float(self.case[name][0])

    @cached_property
    def plant(self) -> Plant:
        """For a brief that has stockpiles."""
        return Plant(self.brief)

    @property
    def shares(self) -> Floats:
        """In %, in the order of the brief's stockpiles."""
        return self.case.matrix([SHARE + pile.name for pile in self.brief.stockpiles])[0]

    @property
    def blend(self) -> HandBlend:
        """As a designer would type it, with its shares by name."""
        shares = dict(zip(self.plant.names, in_tenths(self.shares).tolist(), strict=True))
        return HandBlend(shares, self["pb_pct"], self.grade)

    @property
    def trial_pb_pct(self) -> float:
        """A blend's first trial binder content, by AASHTO R 35."""
        return float(self.plant.trial_binder(self.shares[None])[0])

    @cached_property
    def checks(self) -> pd.DataFrame:
        """As `check` gives them."""
        brief = self.brief if self.is_near_trial else self.brief.model_copy(update={"trial": None})
        return blend_checks(brief, self.case)

    @property
    def is_near_trial(self) -> bool:
        """Whether a trial batch speaks for its VMA: it is within that batch's reach, at the binder that it implies."""
        trial = self.brief.trial
        if trial is None:
            return False
        tried = np.array([trial.shares.get(pile.name, 0.0) for pile in self.brief.stockpiles])
        is_near = (np.abs(self.shares - tried) <= trial.max_shift_pct + _FLOAT_ERROR).all()
        return bool(is_near and abs(self["pb_pct"] - trial.binder_for(self.brief.va_pct)) < _FLOAT_ERROR)

    @cached_property
    def moduli(self) -> list[Prediction]:
        """At each of the brief's conditions."""
        return moduli_of(self.brief, self.model, self.case)

    @property
    def region(self) -> str:
        """How it stands to the model's valid region, at the worst of the conditions."""
        distance = np.max([each.distance for each in self.moduli], axis=0)
        return str(self.model.region.grade(np.nan_to_num(distance, nan=np.inf))[0])

    @property
    def beyond_brief(self) -> list[Breach]:
        """What the search would hold against it, besides its checks."""
        return self.breaches_of_brief(self.case, self.moduli)

    def breaches_of_checks(self, cases: Cases) -> list[Breach]:
        """The limits in its checks that any of these mixes break, once their values are rounded as for a report."""
        breaches = []
        for rule, low, high in self.checks[["rule", "low", "high"]].itertuples(index=False):
            limit = Limit(rule, np.nan_to_num(low, nan=-np.inf), np.nan_to_num(high, nan=np.inf))
            breaches += _breaches(limit, true_bounds(limit), cases[rule])
        return breaches

    def breaches_of_brief(self, cases: Cases, moduli: list[Prediction]) -> list[Breach]:
        """The brief's other limits that any of these mixes break. `moduli` are theirs."""
        brief = self.brief
        limits = [Limit(SHARE + pile.name, pile.min_pct, pile.max_pct) for pile in brief.stockpiles]
        if brief.stockpiles:
            limits += [
                Limit("smallest_share_pct", low=brief.min_share_pct),
                Limit("in_control_pct", low=brief.control_pct),
                Limit("binder_replacement_pct", high=100),
                Limit("bins", high=brief.max_bins or np.inf),
            ]
        checked = set(self.checks["rule"])
        breaches = [
            breach
            for limit in limits
            if limit.rule not in checked
            for breach in _breaches(limit, limit, cases[limit.rule])
        ]
        for number, target in enumerate(brief.targets):
            if number == 0 and brief.goal == "stiffest":  # whose aim is only where the search starts
                target = target.model_copy(update={"e_star_mpa": None})
            window = Limit(MODULUS, *target.window(brief.tolerance_pct))
            breaches += [each._replace(target=number) for each in _breaches(window, window, moduli[number].value)]
        return breaches


def blended(plant: Plant, shares: Floats, pb_pct: Floats, grade: str) -> Cases:
    """Blends at design voids, from (blends, stockpiles) in %. More binder than a batch called for adds to its VMA."""
    brief = plant.brief
    count = len(shares)
    known = plant.at_design_voids(shares)
    if brief.trial:  # whose VMA settles how much binder is absorbed
        as_batched = volumetrics.complete(
            known | {"pb_pct": np.full(count, brief.trial.binder_for(brief.va_pct))}, count
        )
        known = {name: as_batched[name] for name in ("va_pct", "gsb", "gse", "gb")}
    virgins = Virgins([brief.binder.named(grade)])
    cases = plant.mixes(shares, known | {"pb_pct": pb_pct}, virgins, np.zeros(count, np.intp))
    # A search never makes such blends, but a user can: with more RAP binder than binder, or a control sieve unknown.
    columns = {**cases.columns, COST: np.where(cases["binder_replacement_pct"] > 100, np.nan, cases[COST])}
    if not plant.control_points or not plant.control_points.keys() <= set(plant.gradation.openings):
        columns["in_control_pct"] = np.full(count, np.nan)
    return replace(cases, columns=columns)


def moduli_of(brief: Brief, model: Model[Any], cases: Cases) -> list[Prediction]:
    """The mixes' |E*| in MPa at each of the brief's conditions, and at its in-place voids where it gives them."""
    return [model.predict(at_condition(brief, model, cases, number)) for number in range(len(brief.conditions))]


def at_condition(brief: Brief, model: Model[Any], cases: Cases, number: int) -> Cases:
    """The mixes as a model takes them, at one of the brief's conditions. An input that they lack is at its usual."""
    target = brief.conditions[number]
    count = len(cases)
    usual = {name: np.full(count, value) for name, value in extras_of(model).items()}
    load = {
        name: np.full(count, None if brief.binder.free else getattr(target, name), dtype=float)
        for name in ("temperature_c", "frequency_hz")
    }
    loaded = replace(cases, columns={**usual, **cases.columns, **load})
    return loaded.recompacted(np.full(count, target.va_pct, dtype=float))


def in_tenths(shares: Floats, total_pct: float = 100.0) -> Floats:
    """Shares in the same proportions, rounded to 0.1% by largest remainder so that they add up to the total."""
    tenths = 10 * total_pct * shares / shares.sum()
    whole = np.floor(tenths + _FLOAT_ERROR)
    rank = (whole - tenths).argsort(kind="stable").argsort()
    return np.asarray((whole + (rank < round(10 * total_pct - whole.sum()))) / 10)


def _breaches(stated: Limit, applied: Limit, values: Floats) -> list[Breach]:
    ends = [
        Breach(stated.rule, stated.low, False, applied.low - values - _FLOAT_ERROR),
        Breach(stated.rule, stated.high, True, values - applied.high - _FLOAT_ERROR),
    ]
    return [each for each in ends if (each.excess > 0).any()]
