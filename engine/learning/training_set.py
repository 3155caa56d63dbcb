"""The rows that models learn from, and the settings that they learn with."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt.master_curve import Readings
from ..asphalt.mix import Cases
from ..asphalt.rheology import is_off_dsr_speed
from ..data.dataset import Dataset
from ..data.headers import fold, understand
from ..data.mixes import is_key, mix_names, number_rows, recipe_columns, recipe_numbers, validation_groups
from ..errors import InputError
from ..glossary import CONDITION, MODULUS, READINGS, SHEAR_MODULUS, label, quantity, sieve_opening
from .inputs import BINDER_INPUTS, LOAD, SHEAR, VOLUMES, Inputs, offered_inputs, paper_inputs, what_to_give
from .leaks import restating, vary_within


@dataclass(frozen=True)
class Settings:
    target: str = MODULUS  # in a table of binder tests, this stands for |G*|
    group: str | None = None  # None: the mix
    inputs: tuple[str, ...] | None = None  # None: the paper's choice
    components: int = 5
    hidden: int | None = None  # None: as in the papers, 10 for |E*| and 5 for anything else
    restarts: int = 3
    folds: int = 10
    seed: int = 0

    @property
    def hidden_units(self) -> int:
        return self.hidden or (10 if self.target == MODULUS else 5)


@dataclass(frozen=True)
class TrainingSet:
    settings: Settings
    inputs: Inputs  # of the models that see each reading on its own
    recipe_inputs: tuple[str, ...]  # of the models that see a mix as one observation
    logged: bool
    source: str
    data_print: str
    simulated: bool
    left_out: int  # rows of the data set that are not here
    cases: Cases
    target: Floats  # in log10 if `logged`
    names: np.ndarray  # each row's mix, or other group
    groups: Ints  # rows that are held out together
    recipes: Ints
    leaks: dict[str, str]  # why, for each column that restates the target, whether or not it is an input

    @property
    def group_count(self) -> int:
        return len(np.unique(self.groups))

    @property
    def group_word(self) -> str:
        return group_word(self.settings.target) if self.settings.group in (None, "mix_id", "binder_id") else "groups"

    @property
    def is_modulus_curve(self) -> bool:
        """Whether the target is |E*| at known temperatures and frequencies."""
        return self.settings.target == MODULUS and bool(np.isfinite(self.cases.matrix(LOAD)).all())

    def take(self, rows: Ints) -> "TrainingSet":
        return replace(
            self, cases=self.cases.take(rows), target=self.target[rows], names=self.names[rows],
            groups=self.groups[rows], recipes=self.recipes[rows],
        )  # fmt: skip

    def readings(self) -> Readings:
        mix = np.unique(self.recipes, return_inverse=True)[1]
        return Readings(self.cases["temperature_c"], self.cases["log_frequency"], self.target, mix)


def group_word(target: str) -> str:
    return {MODULUS: "mixes", SHEAR_MODULUS: "binders"}.get(target, "recipes")


def find_column(dataset: Dataset, wanted: str) -> str:
    """A column by its own name, or by the header that it had in the file."""
    meaning = understand(wanted)
    by_spelling = {fold(name): name for name in dataset.table}
    for name in (wanted, meaning and meaning.name, by_spelling.get(fold(wanted))):
        if name in dataset.table:
            return str(name)
    if (
        len(begun := [name for spelling, name in by_spelling.items() if fold(wanted) in spelling]) == 1
        and wanted != MODULUS
    ):
        return str(begun[0])
    raise InputError(f"There is no {label(wanted)} column. Choose one of: {', '.join(dataset.table)}.")


def shear_ratio_of(cases: Cases) -> float:
    """The data's G* convention. Where the data do not state one, binder and mix share a frequency, as in the paper."""
    ratios = cases["binder_frequency_hz"] / cases["frequency_hz"]
    ratios = ratios[np.isfinite(ratios)]
    return float(np.median(ratios)) if len(ratios) and np.ptp(ratios) < 0.02 * ratios[0] else 1.0


def usual_target(dataset: Dataset, wanted: str = MODULUS) -> str:
    return (
        SHEAR_MODULUS
        if wanted == MODULUS and MODULUS not in dataset.table and SHEAR_MODULUS in dataset.table
        else wanted
    )


def first_target(dataset: Dataset | None) -> str:
    """What to offer first: a modulus, or else the last column of numbers that the product does not know."""
    if dataset is None:
        return MODULUS
    others = [name for name in dataset.table.select_dtypes("float") if quantity(name).group == "Other"]
    return usual_target(dataset) if {MODULUS, SHEAR_MODULUS} & set(dataset.table) or not others else others[-1]


class InputChoice(NamedTuple):
    offered: list[str]
    inputs: Inputs
    leaks: dict[str, str]


def choose_inputs(dataset: Dataset, settings: Settings) -> InputChoice:
    if not dataset.usable.any():
        raise InputError("No row can be used: each has an error, or was left out.")
    target, table = usual_target(dataset, settings.target), dataset.table
    rows = np.flatnonzero(dataset.usable & (table[target].notna() if target in table else True))
    if not len(rows):
        raise InputError(f"No usable row has {label(target)}.")
    cases = dataset.cases.take(rows)
    shear_ratio = shear_ratio_of(cases)
    offered = [name for name in offered_inputs(table, cases, target, shear_ratio) if name != settings.group]
    suspects = [name for name in offered if name in table and name not in BINDER_INPUTS]
    suspects = [name for name in suspects if target != MODULUS or quantity(name).group == "Other"]
    leaks = (
        restating(table[suspects].iloc[rows], table[target].to_numpy(float)[rows])
        if suspects and target in table
        else {}
    )
    if settings.inputs is None:
        names = tuple(name for name in _usual_inputs(table.iloc[rows], cases, target, offered) if name not in leaks)
    else:
        names = tuple(_input_named(dataset, name, offered) for name in settings.inputs)
    return InputChoice(offered, Inputs(names, shear_ratio), leaks)


def _input_named(dataset: Dataset, wanted: str, offered: list[str]) -> str:
    name = wanted if wanted in offered else find_column(dataset, wanted)
    name = {"aging": "aging_level", "frequency_hz": "log_frequency"}.get(name, name)
    if name not in offered:
        raise InputError(f"{wanted} cannot be an input. The choices are: {', '.join(offered)}.")
    return name


def _usual_inputs(table: pd.DataFrame, cases: Cases, target: str, offered: list[str]) -> tuple[str, ...]:
    if target == SHEAR_MODULUS:
        is_swept = is_off_dsr_speed(cases["frequency_hz"]).any()
        return tuple(name for name in offered if name in BINDER_INPUTS or (name == "log_frequency" and is_swept))
    if target == MODULUS:
        return paper_inputs(offered)
    others = [name for name in offered if quantity(name).group in ("Other", "Binder tests") and not is_key(name)]
    keys = ["mix_id", *table.columns.intersection(CONDITION)]
    specimens_of = pd.Series(number_rows(table.assign(mix_id=mix_names(table)), keys), table.index)
    results = vary_within(table[others], specimens_of) if len(recipe_columns(table)) > 1 else []
    own = [name for name in offered if name in ("pb_pct", *others) and name not in results]
    # VMA and VFA follow from the other two volumes, and a regression can only be confused by all four.
    spare = VOLUMES[2:] if set(VOLUMES) <= set(offered) else ()
    binder = [name for name in offered if name == "log_viscosity_60" and SHEAR[0] not in offered]
    return tuple(name for name in dict.fromkeys([*paper_inputs(offered), *binder, *own]) if name not in spare)


def prepare(dataset: Dataset, settings: Settings) -> TrainingSet:
    """The usable rows that have the target and every input."""
    table = dataset.table
    settings = replace(
        settings,
        target=find_column(dataset, usual_target(dataset, settings.target)),
        group=settings.group and find_column(dataset, settings.group),
    )
    if table[settings.target].dtype.kind != "f":
        raise InputError(f"Column {settings.target} holds text, so it cannot be the target.")
    offered, inputs, leaks = choose_inputs(dataset, settings)
    if set(inputs.names) <= set(LOAD):
        raise InputError(
            "There is nothing to learn from. Add sieves, volumetrics and a binder grade, or choose inputs."
        )
    if settings.target == MODULUS and not {*SHEAR, *LOAD} & set(offered):
        raise InputError(f"|E*| depends on the load. The data need {what_to_give(LOAD, dataset.cases)}.")
    recipe_inputs = _recipe_inputs(inputs.names, offered)
    also = [*recipe_inputs, *(name for name in LOAD if name in offered)] if settings.target == MODULUS else []
    measured = table[settings.target].to_numpy()
    needed = dataset.cases.matrix([*inputs.names, *also], inputs.shear_ratio)
    complete = np.isfinite(needed).all(axis=1) & np.isfinite(measured) & dataset.usable
    by_mix = settings.group in (None, "mix_id")
    rows = np.flatnonzero(complete if by_mix else complete & table[settings.group].notna().to_numpy())
    if not len(rows):
        raise InputError(f"No row has both {label(settings.target)} and every input.")

    kept, values = table.iloc[rows], measured[rows]
    names = mix_names(kept) if by_mix else kept[settings.group].astype(str)
    if (
        by_mix
        and names.str.startswith("Unnamed").all()
        and len(recipe_columns(kept)) < 2
        and settings.target not in READINGS
    ):
        names = "Recipe " + pd.Series(np.unique(needed[rows], axis=0, return_inverse=True)[1] + 1, kept.index).astype(
            str
        )
    logged = bool((values > 0).all()) and not -math.inf < quantity(settings.target).limits[0] <= 0
    return TrainingSet(
        settings, inputs, recipe_inputs, logged, dataset.name, dataset.fingerprint, dataset.simulated,
        len(table) - len(rows), dataset.cases.take(rows), np.log10(values) if logged else values,
        names.to_numpy(object), validation_groups(kept, names, by_mix), pd.factorize(recipe_numbers(kept))[0], leaks,
    )  # fmt: skip


def _recipe_inputs(chosen: tuple[str, ...], offered: list[str]) -> tuple[str, ...]:
    """The same information at the level of the mix: two volumes, and the binder as one viscosity."""
    volumes = ["va_pct", "vma_pct"] if set(chosen) & set(VOLUMES) else []
    binder = ["log_viscosity_60"] if set(chosen) & {*SHEAR, "log_viscosity_60"} else []
    others = [name for name in chosen if name not in (*VOLUMES, *SHEAR, *LOAD, *binder)]
    names = [*filter(sieve_opening, others), *volumes, *binder, *others]
    return tuple(name for name in dict.fromkeys(names) if name in offered)
