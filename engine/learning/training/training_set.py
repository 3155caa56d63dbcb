"""The rows that models learn from."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints
from ...asphalt.curve_shape import Readings
from ...asphalt.levels import column_of
from ...asphalt.mix import Cases
from ...data.dataset import Dataset
from ...data.materials import validation_groups
from ...data.mixes import is_incidental, mix_names, recipe_columns, recipe_numbers
from ...errors import InputError
from ...glossary import MODULUS, READINGS, label, quantity, sieve_opening
from ..inputs import LOAD, SHEAR, VOLUMES, Inputs, what_to_give, with_indicators
from .settings import Settings, choose_inputs, find_column, group_word, usual_target


@dataclass(frozen=True)
class TrainingSet:
    """The rows to learn from, with their target and their groups."""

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
        """How many groups there are to hold out."""
        return len(np.unique(self.groups))

    @property
    def name_count(self) -> int:
        """How many groups the names alone would make. It is more than `group_count` if some are of one mix."""
        return len(set(self.names))

    @property
    def group_word(self) -> str:
        """What to call the groups: mixes, binders, recipes or groups."""
        return group_word(self.settings.target) if self.settings.group in (None, "mix_id", "binder_id") else "groups"

    @property
    def is_modulus_curve(self) -> bool:
        """Whether the target is |E*| at known temperatures and frequencies."""
        return self.settings.target == MODULUS and bool(np.isfinite(self.cases.matrix(LOAD)).all())

    def take(self, rows: Ints) -> "TrainingSet":
        """The same training, on these rows alone."""
        return replace(
            self,
            cases=self.cases.take(rows),
            target=self.target[rows],
            names=self.names[rows],
            groups=self.groups[rows],
            recipes=self.recipes[rows],
        )

    def readings(self) -> Readings:
        """The rows as readings of master curves, one curve for each recipe."""
        mix = np.unique(self.recipes, return_inverse=True)[1]
        return Readings(self.cases["temperature_c"], self.cases["log_frequency"], self.target, mix)


def prepare(dataset: Dataset, settings: Settings) -> TrainingSet:
    """The usable rows that have the target and every input, in the groups that are held out together."""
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
        raise InputError(
            f"|E*| depends on temperature and frequency. The data need {what_to_give(LOAD, dataset.cases)}."
        )

    rows = _complete_rows(dataset, settings, inputs, offered)
    kept = table.iloc[rows]
    cases = dataset.cases.take(rows)
    # A level that only incomplete rows have is one that the model never sees.
    inputs = replace(inputs, names=with_indicators(inputs.columns, cases))
    names = _group_names(kept, settings, inputs.matrix(cases))
    measured = kept[settings.target].to_numpy()
    may_be_zero = -math.inf < quantity(settings.target).limits[0] <= 0
    scatters_in_proportion = is_incidental(settings.target) and quantity(settings.target).group == "Result"
    logged = bool((measured > 0).all()) and (scatters_in_proportion or not may_be_zero)
    return TrainingSet(
        settings=settings,
        inputs=inputs,
        recipe_inputs=_recipe_inputs(inputs.names, offered),
        logged=logged,
        source=dataset.name,
        data_print=dataset.fingerprint,
        simulated=dataset.simulated,
        left_out=len(table) - len(rows),
        cases=cases,
        target=np.log10(measured) if logged else measured,
        names=names.to_numpy(object),
        groups=validation_groups(kept, names, inputs.columns),
        recipes=pd.factorize(recipe_numbers(kept))[0],
        leaks=leaks,
    )


def _complete_rows(dataset: Dataset, settings: Settings, inputs: Inputs, offered: list[str]) -> Ints:
    needed = list(inputs.names)
    if settings.target == MODULUS:  # every kind is scored on the same rows, those that fit whole curves included
        needed += [*_recipe_inputs(inputs.names, offered), *(name for name in LOAD if name in offered)]
    has_inputs = np.isfinite(dataset.cases.matrix(needed, inputs.shear_ratio)).all(axis=1)
    is_complete = dataset.usable & has_inputs & np.isfinite(dataset.table[settings.target].to_numpy())
    if not settings.is_by_mix:
        is_complete &= dataset.table[settings.group].notna().to_numpy()
    if not is_complete.any():
        raise InputError(f"No row has both {label(settings.target)} and every input.")
    return np.flatnonzero(is_complete)


def _group_names(table: pd.DataFrame, settings: Settings, values: Floats) -> pd.Series:
    """Each row's mix or chosen group. Where nothing names or describes a mix, its inputs' `values` do."""
    if not settings.is_by_mix:
        return table[settings.group].astype(str)
    names = mix_names(table)
    is_undescribed = names.str.startswith("Unnamed").all() and len(recipe_columns(table)) < 2
    if is_undescribed and settings.target not in READINGS:
        numbers = np.unique(values, axis=0, return_inverse=True)[1] + 1
        return "Recipe " + pd.Series(numbers, table.index).astype(str)
    return names


def _recipe_inputs(chosen: tuple[str, ...], offered: list[str]) -> tuple[str, ...]:
    """The same information at the level of the mix: two volumes, and the binder as one viscosity."""
    volumes = ["va_pct", "vma_pct"] if set(chosen) & set(VOLUMES) else []
    binder = ["log_viscosity_60"] if set(chosen) & {*SHEAR, "log_viscosity_60"} else []
    others = [name for name in chosen if name not in (*VOLUMES, *SHEAR, *LOAD, *binder)]
    names = [*filter(sieve_opening, others), *volumes, *binder, *others]
    return tuple(name for name in dict.fromkeys(names) if column_of(name) in offered)
