"""The rows that models learn from, and the settings that they learn with."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..arrays import Floats, Ints
from ..asphalt.master_curve import Readings
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.headers import fold, understand
from ..data.mixes import mix_names, recipe_numbers, validation_groups
from ..errors import InputError
from ..glossary import MODULUS, label, quantity, sieve_opening
from .inputs import LOAD, SHEAR, VOLUMES, Inputs, offered_inputs, paper_inputs, what_to_give


@dataclass(frozen=True)
class Settings:
    target: str = MODULUS
    group: str | None = None  # None: the mix
    inputs: tuple[str, ...] | None = None  # None: the paper's choice
    components: int = 5
    hidden: int = 10
    restarts: int = 3
    folds: int = 10
    seed: int = 0


@dataclass(frozen=True)
class TrainingSet:
    settings: Settings
    inputs: Inputs  # of the models that see each reading on its own
    recipe_inputs: tuple[str, ...]  # of the models that see a mix as one observation
    logged: bool
    source: str
    simulated: bool
    left_out: int  # rows of the data set that are not here
    cases: Cases
    target: Floats  # in log10 if `logged`
    names: np.ndarray  # each row's mix, or other group
    groups: Ints  # rows that are held out together
    recipes: Ints

    @property
    def group_count(self) -> int:
        return len(np.unique(self.groups))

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


def find_column(dataset: Dataset, wanted: str) -> str:
    """A column by its own name, or by the header that it had in the file."""
    meaning = understand(wanted)
    by_spelling = {fold(name): name for name in dataset.table}
    for name in (wanted, meaning and meaning.name, by_spelling.get(fold(wanted))):
        if name in dataset.table:
            return str(name)
    raise InputError(f"There is no {label(wanted)} column. The columns are: {', '.join(dataset.table)}.")


def shear_ratio_of(cases: Cases) -> float:
    """The data's G* convention. Where the data do not state one, binder and mix share a frequency, as in the paper."""
    ratios = cases["binder_frequency_hz"] / cases["frequency_hz"]
    ratios = ratios[np.isfinite(ratios)]
    return float(np.median(ratios)) if len(ratios) and np.ptp(ratios) < 0.02 * ratios[0] else 1.0


def choose_inputs(dataset: Dataset, settings: Settings) -> tuple[list[str], Inputs]:
    """The inputs on offer, and those in use."""
    if not dataset.usable.any():
        raise InputError("No row can be used: each has an error, or was left out.")
    cases = dataset.cases.take(np.flatnonzero(dataset.usable))
    shear_ratio = shear_ratio_of(cases)
    offered = offered_inputs(dataset.table, cases, settings.target, shear_ratio)
    offered = [name for name in offered if name != settings.group]
    if settings.inputs is not None:
        if unknown := [name for name in settings.inputs if name not in offered]:
            raise InputError(f"{', '.join(unknown)} cannot be an input. The choices are: {', '.join(offered)}.")
        return offered, Inputs(settings.inputs, shear_ratio)
    names = paper_inputs(offered)
    if settings.target != MODULUS:
        own = [name for name in offered if name == "pb_pct" or quantity(name).group in ("Other", "Binder tests")]
        names = (*names, *own)
    return offered, Inputs(names, shear_ratio)


def prepare(dataset: Dataset, settings: Settings) -> TrainingSet:
    """The usable rows that have the target and every input."""
    table = dataset.table
    settings = replace(
        settings,
        target=find_column(dataset, settings.target),
        group=settings.group and find_column(dataset, settings.group),
    )
    if table[settings.target].dtype.kind != "f":
        raise InputError(f"Column {settings.target} holds text, so it cannot be the target.")
    offered, inputs = choose_inputs(dataset, settings)
    if set(inputs.names) <= set(LOAD):
        raise InputError(
            "There is nothing to learn from. Add sieves, volumetrics and a binder grade, or choose inputs."
        )
    if settings.target == MODULUS and not {*SHEAR, *LOAD} & set(offered):
        raise InputError(f"|E*| depends on the load. The data need {what_to_give(LOAD, dataset.cases)}.")
    recipe_inputs = _recipe_inputs(inputs.names, offered)
    also = [*recipe_inputs, *(name for name in LOAD if name in offered)] if settings.target == MODULUS else []
    needed = dataset.cases.matrix([settings.target, *inputs.names, *also], inputs.shear_ratio)
    complete = np.isfinite(needed).all(axis=1)
    by_mix = settings.group in (None, "mix_id")
    rows = np.flatnonzero(complete if by_mix else complete & table[settings.group].notna().to_numpy())
    if not len(rows):
        raise InputError(f"No row has both {label(settings.target)} and every input.")

    kept, values = table.iloc[rows], needed[rows, 0]
    names = mix_names(kept) if by_mix else kept[settings.group].astype(str)
    logged = bool((values > 0).all())
    return TrainingSet(
        settings, inputs, recipe_inputs, logged, dataset.name, dataset.simulated, len(table) - len(rows),
        dataset.cases.take(rows), np.log10(values) if logged else values, names.to_numpy(object),
        validation_groups(kept, names, merge_recipes=by_mix), pd.factorize(recipe_numbers(kept))[0],
    )  # fmt: skip


def _recipe_inputs(chosen: tuple[str, ...], offered: list[str]) -> tuple[str, ...]:
    """The same information at the level of the mix: two volumes, and the binder as one viscosity."""
    volumes = ["va_pct", "vma_pct"] if set(chosen) & set(VOLUMES) else []
    binder = ["log_viscosity_60"] if set(chosen) & {*SHEAR, "log_viscosity_60"} else []
    others = [name for name in chosen if name not in (*VOLUMES, *SHEAR, *LOAD, *binder)]
    names = [*filter(sieve_opening, others), *volumes, *binder, *others]
    return tuple(name for name in dict.fromkeys(names) if name in offered)
