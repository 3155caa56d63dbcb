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
from ...data.mixes import mix_names, recipe_columns, recipe_numbers, validation_groups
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
            self, cases=self.cases.take(rows), target=self.target[rows], names=self.names[rows],
            groups=self.groups[rows], recipes=self.recipes[rows],
        )  # fmt: skip

    def readings(self) -> Readings:
        """The rows as readings of master curves, one curve for each recipe."""
        mix = np.unique(self.recipes, return_inverse=True)[1]
        return Readings(self.cases["temperature_c"], self.cases["log_frequency"], self.target, mix)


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
    cases = dataset.cases.take(rows)
    # A level that only incomplete rows have is one that the model never sees.
    inputs = replace(inputs, names=with_indicators(inputs.columns, cases))
    recipe_inputs = _recipe_inputs(inputs.names, offered)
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
        len(table) - len(rows), cases, np.log10(values) if logged else values,
        names.to_numpy(object), validation_groups(kept, names, by_mix), pd.factorize(recipe_numbers(kept))[0], leaks,
    )  # fmt: skip


def _recipe_inputs(chosen: tuple[str, ...], offered: list[str]) -> tuple[str, ...]:
    """The same information at the level of the mix: two volumes, and the binder as one viscosity."""
    volumes = ["va_pct", "vma_pct"] if set(chosen) & set(VOLUMES) else []
    binder = ["log_viscosity_60"] if set(chosen) & {*SHEAR, "log_viscosity_60"} else []
    others = [name for name in chosen if name not in (*VOLUMES, *SHEAR, *LOAD, *binder)]
    names = [*filter(sieve_opening, others), *volumes, *binder, *others]
    return tuple(name for name in dict.fromkeys(names) if column_of(name) in offered)
