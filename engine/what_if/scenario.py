"""One mix at one load, as a designer edits it: what is set, and what follows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from types import MappingProxyType
from typing import Any, cast

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt import volumetrics
from ..asphalt.binders.binder import NamedBinder, ViscosityBinder
from ..asphalt.binders.from_table import USUAL_GRAVITIES, named_binder, rap_to_blend
from ..asphalt.binders.grades import grade_name
from ..asphalt.binders.recycling import Rap, Virgins, replacement_pct
from ..asphalt.binders.to_table import own_binder_columns
from ..asphalt.gradation import Gradation
from ..asphalt.mix import Cases, Mix
from ..asphalt.specifications.verdicts import BY_COMPACTION, Basis, basis_named
from ..errors import InputError
from ..glossary import CONDITION, MODULUS, SIEVES, in_order, quantity, sieve_column, sieve_name, sieve_opening
from ..learning.inputs import is_extra
from ..learning.strength import STRENGTH
from ..units import System

BLENDED_RAP = "blended_rap_pct"  # RAP whose binder is not in the stated grade yet

# A 12.5 mm mix within the control points and volumetric limits of M 323
_TYPICAL = MappingProxyType(
    dict(zip(map(sieve_column, SIEVES), (100.0, 100, 100, 100, 94, 79, 53, 36, 25, 17, 11.5, 7.6, 5.2), strict=True))
    | {"va_pct": 4.0, "pb_pct": 5.2, **USUAL_GRAVITIES, "temperature_c": 21.1, "frequency_hz": 10.0}
    | {BLENDED_RAP: 0.0}
)
USUAL_AS_BUILT_VA_PCT = 7.0  # where agencies aim the compaction of a new mat
_SET_VOLUMETRICS = ("va_pct", "pb_pct", "gsb", "gse", "gb")


@dataclass(frozen=True, eq=False)
class Test:
    """A mix's measured moduli, its tensile strength, or both. They stay with a scenario as it is edited away."""

    mix: "Scenario"
    readings: pd.DataFrame  # temperature, frequency, |E*|, and whether each is `simulated`. It may have no rows.
    strength_kpa: float | None = None  # indirect tensile, at 25 °C
    strength_va_pct: float = 7.0  # of its specimens, which IDEAL-CT and TSR compact to this, and not to design voids

    @property
    def simulated(self) -> bool:
        """Whether any reading is simulated."""
        return bool(self.readings["simulated"].any())

    @property
    def cases(self) -> Cases:
        """The strength's specimen, which has no modulus, and then the tested mix at each reading's load."""
        count = 1 + len(self.readings)
        measured = {name: np.append(np.nan, self.readings[name].to_numpy(float)) for name in (*CONDITION, MODULUS)}
        measured[STRENGTH] = np.full(count, self.strength_kpa or np.nan)
        voids = np.append(self.strength_va_pct, np.full(len(self.readings), np.nan))
        return self.mix.varied(count, measured).recompacted(voids)


@dataclass(frozen=True)
class Scenario:
    name: str = "Example mix"
    values: dict[str, float] = field(default_factory=_TYPICAL.copy)  # sieves, Va, Pb, gravities, load and extras
    asphalt: NamedBinder = field(default_factory=lambda: NamedBinder.of_grade("PG 64-22"))
    rap: Rap = field(default_factory=Rap)
    test: Test | None = None
    as_built_va_pct: float | None = None  # in the road. The voids in `values` are those at design compaction.
    id: str = ""  # of the library's mix that it was opened from
    vma_basis: Basis = "assumed"  # how its voids and VMA are known. They are assumed again once the mix changes.
    filled_in: tuple[str, ...] = ()  # the values that its source lacked, and that the user has not set since

    @property
    def estimated(self) -> tuple[str, ...]:
        """The quantities that its checks take as estimates."""
        return BY_COMPACTION if self.vma_basis == "estimated" else ()

    @property
    def assumed(self) -> tuple[str, ...]:
        """The quantities that its checks do not judge."""
        return (*BY_COMPACTION, *self.filled_in) if self.vma_basis == "assumed" else self.filled_in

    @cached_property
    def virgin(self) -> Virgins:
        """The virgin binder, ready to be blended with RAP."""
        return Virgins([self.asphalt])

    @property
    def openings(self) -> tuple[float, ...]:
        """Its sieves' openings in mm, coarsest first."""
        return tuple(sorted(filter(None, map(sieve_opening, self.values)), reverse=True))

    @property
    def recipe(self) -> tuple[dict[str, float], NamedBinder, Rap]:
        """Its values without the temperature and frequency, its binder, and its RAP."""
        return {name: value for name, value in self.values.items() if name not in CONDITION}, self.asphalt, self.rap

    @property
    def as_built(self) -> "Scenario":
        """The same mix at the voids that it has in the road."""
        return self.changed(va_pct=self.as_built_va_pct or USUAL_AS_BUILT_VA_PCT)

    def as_row(self) -> pd.DataFrame:
        """The recipe in the product's own columns."""
        names = dict.fromkeys([*self.recipe[0], "vbe_pct", "vma_pct"])
        del names[BLENDED_RAP]
        row = pd.DataFrame([{name: self.case[name][0] for name in names}])
        if self.values.get("rap_pct") and self.values[BLENDED_RAP]:  # a model that has learned RAP needs the virgin
            row = row.assign(rap_pb_pct=self.rap.pb_pct, rap_grade=grade_name(self.rap.high_c, self.rap.low_c))
            if not self.asphalt.source:
                return row.assign(binder_grade=self.asphalt.name)
            return row.assign(binder_id=self.asphalt.name, **own_binder_columns(self.virgin.alone))
        if self.asphalt.source or self.values[BLENDED_RAP]:
            columns = own_binder_columns(cast(ViscosityBinder, self.case.mix.binder))
            row = row.assign(binder_id=self.binder_name, **columns)
        else:
            row["binder_grade"] = self.asphalt.name
        if self.values.get("rap_pct"):  # which says that the RAP is in this binder already
            row["blended_grade"] = self._blended_grade
        return row

    @property
    def _blended_grade(self) -> str:
        return self.asphalt.name if self.asphalt.is_grade else grade_name(*self.asphalt.temperatures)

    @property
    def binder_name(self) -> str:
        """The name of the binder in the mix, with any RAP."""
        rap_pct = self.values[BLENDED_RAP]
        return f"{self.asphalt.name} with {rap_pct:.3g}% RAP" if rap_pct else self.asphalt.name

    @cached_property
    def case(self) -> Cases:
        """This mix at its own load, as one case."""
        return self.varied(1, {})

    def varied(self, count: int, changes: Mapping[str, Floats], virgins: Virgins | None = None) -> Cases:
        """`count` copies, with some values changed from one to the next, or each with its own virgin binder."""
        values = {name: np.full(count, value, dtype=float) for name, value in self.values.items()} | self._with_one_rap(
            changes
        )
        gradation = Gradation(
            self.openings, np.column_stack([values.pop(sieve_column(each)) for each in self.openings])
        )
        known = volumetrics.complete({name: values.pop(name) for name in _SET_VOLUMETRICS}, count)
        virgins, which = (virgins, np.arange(count)) if virgins else (self.virgin, np.zeros(count, np.intp))
        binder = virgins.alone.take(which)
        if values[BLENDED_RAP].any():
            replaced = replacement_pct(values[BLENDED_RAP], self.rap.pb_pct, known["pb_pct"])
            binder, (high, low) = virgins.blended(which, np.array([[self.rap.high_c], [self.rap.low_c]]), replaced)
            values |= {"binder_replacement_pct": replaced, "blended_high_c": high, "blended_low_c": low}
        return Cases(Mix(gradation, known, binder), values)

    def changed(self, **values: float) -> "Scenario":
        """With these values in place of its own, by their glossary names."""
        moved = [name for name, value in values.items() if value != self.values.get(name, value)]
        is_another_mix = any(name in _SET_VOLUMETRICS or sieve_opening(name) for name in moved)
        basis = "assumed" if is_another_mix else self.vma_basis
        changed = replace(self, values=self.values | self._with_one_rap(values), vma_basis=basis)
        changed.__dict__["virgin"] = self.virgin  # its fitted curve is the slow part, and has not changed
        return changed

    def _with_one_rap(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The RAP content that a model may learn from is also the RAP that is blended in, so either sets both.

        They stay apart only in a mix whose stated binder came with its RAP in it.
        """
        blended = self.values[BLENDED_RAP]
        if self.values.get("rap_pct", blended) != blended:
            return dict(changes)
        if "rap_pct" in changes:
            return {**changes, BLENDED_RAP: changes["rap_pct"]}
        if BLENDED_RAP in changes and "rap_pct" in self.values:
            return {**changes, "rap_pct": changes[BLENDED_RAP]}
        return dict(changes)

    def tested(self, readings: pd.DataFrame, simulated: bool | pd.Series = False) -> "Scenario":
        """With these measurements of the mix as it now stands. `simulated` is for all of them, or for each."""
        complete = readings.reindex(columns=[*CONDITION, MODULUS]).assign(simulated=simulated).dropna()
        if complete.empty:
            raise InputError("No reading has a temperature, a frequency and |E*|.")
        return replace(self, test=Test(replace(self, test=None), complete.reset_index(drop=True)))

    def edited(self, name: str, value: Any, sieves_shown: list[str]) -> "Scenario":
        """With one thing set as a designer would mean it. A VMA is met by changing how much binder is absorbed."""
        if name == "binder_grade":
            return replace(self, asphalt=value)
        if name in sieves_shown:
            return self._with_sieve(name, value, sieves_shown)._as_given(name)
        if name == "gsb":
            gse = value * self.values["gse"] / self.values["gsb"]
            return self.changed(gsb=value, gse=gse)._as_given("gsb", "pbe_pct")
        if name == "vma_pct":
            return self._with_vma(value)
        return self.changed(**{name: value})._as_given(name)

    def _as_given(self, *names: str) -> "Scenario":
        if set(names).isdisjoint(self.filled_in):
            return self
        return replace(self, filled_in=tuple(each for each in self.filled_in if each not in names))

    def with_passing(self, typed: dict[str, float], sieves_shown: list[str], system: System) -> "Scenario":
        """With these sieves as typed. No other sieve that is shown gives way, so a slip is refused."""
        now = self.case.matrix(sieves_shown)[0].tolist()
        passing = dict(zip(sieves_shown, now, strict=True)) | typed
        for coarser, finer in pairwise(in_order(list(passing))):
            if passing[finer] > passing[coarser] + 1e-9:
                sieves = [sieve_name(sieve_opening(name) or 0, system) for name in (finer, coarser)]
                raise InputError(
                    f"{passing[finer]:.4g}% passes {sieves[0]}, which is more than the {passing[coarser]:.4g}% "
                    f"that passes {sieves[1]}."
                )
        for hidden in set(self.openings) - set(map(sieve_opening, sieves_shown)):
            below = [passing[name] for name in sieves_shown if (sieve_opening(name) or 0) < hidden]
            above = [passing[name] for name in sieves_shown if (sieve_opening(name) or 0) > hidden]
            between = max(below, default=0), min(above, default=100)
            passing[sieve_column(hidden)] = float(np.clip(self.values[sieve_column(hidden)], *between))
        read_off = [name for name in passing if name not in self.values]
        return replace(self.changed(**passing), filled_in=(*self.filled_in, *read_off))._as_given(*typed)

    def _with_vma(self, vma: float) -> "Scenario":
        va, pb, gsb = (self.values[name] for name in ("va_pct", "pb_pct", "gsb"))
        if vma - va < quantity("vbe_pct").limits[0]:
            raise InputError(f"A VMA of {vma:g}% leaves no room for binder beside {va:g}% air voids.")
        gravities = _gravities_for({**self.values, "vma_pct": vma, "vbe_pct": vma - va})
        if gravities["gsb"] > gsb + 1e-9:
            most = self.changed(gse=gsb).case["vma_pct"][0]
            raise InputError(
                f"A VMA of {vma:g}% needs more binder than {pb:g}%, or a higher Gsb than {gsb:.3f}. "
                f"Even if no binder is absorbed, they give {most:.1f}%."
            )
        return self.changed(gse=gravities["gse"])

    def _with_sieve(self, name: str, passing: float, shown: list[str]) -> "Scenario":
        """Move one sieve. Those `shown` give way only if they must, and the hidden ones keep their place between."""
        moved = sieve_opening(name) or 0.0
        names = [sieve_column(each) for each in sorted({*self.openings, *filter(None, map(sieve_opening, shown))})]
        old = self.case.matrix(names)[0]
        openings = np.array([sieve_opening(each) for each in names])
        pushed = np.where(openings > moved, np.maximum(old, passing), np.minimum(old, passing))
        pushed[openings == moved] = passing
        fixed = np.isin(names, shown)
        new = np.where(fixed, pushed, np.interp(old, [0, *old[fixed], 100], [0, *pushed[fixed], 100]))
        new = np.where(openings < moved, np.minimum(new, passing), np.maximum(new, passing))
        return self.changed(**dict(zip(names, np.maximum.accumulate(new).tolist(), strict=True)))

    def from_row(self, row: pd.DataFrame, name: str, own: Mapping[str, NamedBinder] | None = None) -> "Scenario":
        """The mix in a one-row table, at this scenario's load. Missing gravities are chosen to keep its Vbe."""
        case = Cases.from_table(row)
        known = {each: float(case[each][0]) for each in volumetrics.NAMES}
        gradation = case.mix.gradation
        measured = np.isfinite(gradation.passing[0]) & (gradation.passing[0] > 0)
        if measured.sum() < 2 or np.isnan(known["vma_pct"] + known["va_pct"] + case["log_viscosity_60"][0]):
            raise InputError(f"{name} needs its sieves, air voids, Vbe or VMA, and binder grade to be edited here.")
        openings, passing = np.array(gradation.openings)[measured][::-1], gradation.passing[0, measured][::-1]
        wanted = sorted({*SIEVES, *openings.tolist()})
        curve = np.exp(np.interp(np.log(wanted), np.log(openings), np.log(passing), right=np.log(100)))
        extras = {
            each: float(values[0])
            for each, values in case.columns.items()
            if each in row and np.isfinite(values[0]) and (each == "rap_pct" or is_extra(each))
        }
        of_row = rap_to_blend(row)
        extras[BLENDED_RAP] = float(of_row.aggregate_pct[0])
        rap = Rap(float(of_row.pb_pct[0]), *of_row.grade_c[:, 0].tolist()) if extras[BLENDED_RAP] else self.rap
        load = {each: self.values[each] for each in ("temperature_c", "frequency_hz")}
        values = extras | load | dict(zip(map(sieve_column, wanted), curve.round(6).tolist(), strict=True))
        filled_in = (
            *(sieve_column(each) for each in wanted if np.isnan(gradation.known(each)[0])),
            *(each for each in ("pb_pct", "gsb") if np.isnan(known[each])),
        )
        if "gsb" in filled_in and np.isnan(known["pbe_pct"]):
            filled_in += ("pbe_pct",)
        basis = basis_named(row.iloc[0].get("vma_basis"))
        binder = _binder_of(row, own or {})
        return Scenario(name, values | _gravities_for(known), binder, rap, vma_basis=basis, filled_in=filled_in)


def _binder_of(row: pd.DataFrame, own: Mapping[str, NamedBinder]) -> NamedBinder:
    """The user's own binder, if the row has its name and its line."""
    binder = named_binder(row, row.iloc[0].dropna().get("binder_id", "This mix's own binder"))
    saved = own.get(binder.name)
    return saved if saved and binder.source and abs(saved.a - binder.a) < 1e-6 else binder


def _gravities_for(known: dict[str, float]) -> dict[str, float]:
    va, vbe, vma = known["va_pct"], known["vbe_pct"], known["vma_pct"]
    gb, gsb, gse = (_TYPICAL[name] if np.isnan(known[name]) else known[name] for name in ("gb", "gsb", "gse"))
    pb = known["pb_pct"]
    if np.isnan(pb):
        given = {"va_pct": va, "vbe_pct": vbe, "gb": gb, "gsb": gsb, "gse": max(gse, gsb)}
        pb = float(volumetrics.complete({name: np.array([value]) for name, value in given.items()}, 1)["pb_pct"][0])
    gmb = max((100 - vma) * gsb / (100 - pb), vbe * gb / pb)  # the second is a mix that absorbs nothing
    gse = (100 - pb) / ((100 - va) / gmb - pb / gb)
    return {"va_pct": va, "pb_pct": pb, "gb": gb, "gsb": gmb * (100 - pb) / (100 - vma), "gse": gse}
