"""What to learn and from which inputs: the user's choices, and the usual ones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...asphalt.binders.rheology import is_off_dsr_speed
from ...asphalt.levels import column_of
from ...asphalt.mix import Cases
from ...data.column_names import fold, understand
from ...data.dataset import Dataset
from ...data.mixes import is_incidental, is_key, mix_names, number_rows, recipe_columns
from ...errors import InputError
from ...glossary import CONDITION, MODULUS, SHEAR_MODULUS, label, quantity
from ..inputs import (
    BINDER_INPUTS,
    MOST_LEVELS,
    SHEAR,
    VOLUMES,
    Inputs,
    is_extra,
    offered_inputs,
    paper_inputs,
    with_indicators,
)
from .leaks import restating, vary_within


@dataclass(frozen=True)
class Settings:
    """The user's choices for a training."""

    target: str = MODULUS  # in a table of binder tests, this stands for |G*|
    group: str | None = None  # None: the mix
    inputs: tuple[str, ...] | None = None  # a text column by its own name. None: the paper's choice
    components: int = 5
    hidden: int | None = None  # None: as in the papers, 10 for |E*| and 5 for anything else
    restarts: int = 3
    folds: int = 10
    seed: int = 0

    @property
    def is_by_mix(self) -> bool:
        """Whether mixes are what is held out, and not the groups of another column."""
        return self.group in (None, "mix_id")

    @property
    def hidden_units(self) -> int:
        """The size of a network's hidden layer."""
        return self.hidden or (10 if self.target == MODULUS else 5)


def group_word(target: str) -> str:
    """What to call the things that are held out, for this target."""
    return {MODULUS: "mixes", SHEAR_MODULUS: "binders"}.get(target, "recipes")


def find_column(dataset: Dataset, wanted: str) -> str:
    """A column by its own name, or by the header that it had in the file."""
    meaning = understand(wanted)
    by_spelling = {fold(header): name for header, name in _by_header(dataset).items()}
    by_spelling |= {fold(name): name for name in dataset.table}
    for name in (wanted, meaning and meaning.name, by_spelling.get(fold(wanted))):
        if name in dataset.table:
            return str(name)
    partial_matches = list({name for spelling, name in by_spelling.items() if fold(wanted) in spelling})
    if len(partial_matches) == 1 and wanted != MODULUS:
        return str(partial_matches[0])
    raise InputError(f"There is no {label(wanted)} column. Choose one of: {', '.join(dataset.table)}.")


def _by_header(dataset: Dataset) -> dict[str, str]:
    """The results, the properties and the carried columns, by their headers and in the files' order."""
    return {
        reading.header: name
        for source in dataset.sources
        for name, reading in source.columns.items()
        if name in dataset.table and (is_incidental(name) or quantity(name).group == "Other")
    }


def shear_ratio_of(cases: Cases) -> float:
    """The data's G* convention. Where the data do not state one, binder and mix share a frequency, as in the paper."""
    ratios = cases["binder_frequency_hz"] / cases["frequency_hz"]
    ratios = ratios[np.isfinite(ratios)]
    is_one_convention = len(ratios) > 0 and np.ptp(ratios) < 0.02 * ratios[0]
    return float(np.median(ratios)) if is_one_convention else 1.0


def usual_target(dataset: Dataset, wanted: str = MODULUS) -> str:
    """The target that was asked for, except that a table of binder tests has |G*| in place of |E*|."""
    has_only_binder_tests = MODULUS not in dataset.table and SHEAR_MODULUS in dataset.table
    return SHEAR_MODULUS if wanted == MODULUS and has_only_binder_tests else wanted


def first_target(dataset: Dataset | None) -> str:
    """What to offer first: a modulus, or else the last result or unknown column of numbers."""
    if dataset is None:
        return MODULUS
    numbers = [name for name in _by_header(dataset).values() if dataset.table[name].dtype.kind == "f"]
    others = [name for name in numbers if quantity(name).group in ("Result", "Other")]
    has_modulus = MODULUS in dataset.table or SHEAR_MODULUS in dataset.table
    return others[-1] if others and not has_modulus else usual_target(dataset)


class InputChoice(NamedTuple):
    """The inputs that could be chosen, those that are, and why any column would give the answer away."""

    offered: list[str]
    inputs: Inputs
    leaks: dict[str, str]


def choose_inputs(dataset: Dataset, settings: Settings) -> InputChoice:
    """The inputs that the settings name, or else the usual ones for the target."""
    if not dataset.usable.any():
        raise InputError("No row can be used: each has an error, or was left out.")
    table = dataset.table
    target = usual_target(dataset, settings.target)
    rows = np.flatnonzero(dataset.usable & (table[target].notna() if target in table else True))
    if not len(rows):
        raise InputError(f"No usable row has {label(target)}.")
    cases = dataset.cases.take(rows)
    shear_ratio = shear_ratio_of(cases)
    offered = [name for name in offered_inputs(table, cases, target, shear_ratio) if name != settings.group]
    named = [_input_named(dataset, name, offered, target) for name in settings.inputs or ()]
    offered = list(dict.fromkeys([*offered, *named]))
    numbers = [name for name in offered if name not in cases.texts]
    leaks = _leaks(table.iloc[rows], target, numbers)
    if settings.inputs is None:
        chosen = [name for name in _usual_inputs(table.iloc[rows], cases, target, numbers) if name not in leaks]
    else:
        chosen = list(dict.fromkeys(named))
    return InputChoice(offered, Inputs(with_indicators(chosen, cases), shear_ratio), leaks)


def _own_names(dataset: Dataset, wanted: Iterable[str]) -> tuple[str, ...]:
    """With the product's name in place of each header that the files have for a result or a property."""
    names = {fold(header): name for header, name in _by_header(dataset).items()}
    return tuple(each if each in dataset.table else names.get(fold(each), each) for each in wanted)


def _leaks(table: pd.DataFrame, target: str, offered: list[str]) -> dict[str, str]:
    suspects = [name for name in offered if name in table and name not in BINDER_INPUTS]
    if target == MODULUS:  # which no quantity that the product knows can restate
        suspects = [name for name in suspects if quantity(name).group == "Other"]
    if not suspects or target not in table:
        return {}
    return restating(table[suspects], table[target].to_numpy(float))


def applicable(dataset: Dataset, settings: Settings) -> Settings:
    """The settings, less any choice of a column that these data do not offer."""
    (target,) = _own_names(dataset, [settings.target])
    settings = replace(settings, target=target if target in dataset.table else first_target(dataset))
    if settings.group not in dataset.table:
        settings = replace(settings, group=None)
    if settings.inputs is None or not dataset.usable.any():
        return settings
    try:
        offered = choose_inputs(dataset, replace(settings, inputs=None)).offered
    except InputError:  # no row has the target, which training will say
        return settings
    offered += [name for name in dataset.table if is_incidental(name) and name != settings.target]
    inputs = tuple(name for name in _own_names(dataset, settings.inputs) if name in offered)
    return replace(settings, inputs=inputs or None)


def _input_named(dataset: Dataset, wanted: str, offered: list[str], target: str) -> str:
    """Another result is not known before the test and is never offered, but a user may name it."""
    wanted = column_of(wanted)
    name = wanted if wanted in offered else find_column(dataset, wanted)
    name = {"aging": "aging_level", "frequency_hz": "log_frequency"}.get(name, name)
    if name in offered or (is_incidental(name) and name != target):
        return name
    refusal = f"{wanted} cannot be an input."
    if name in dataset.cases.texts and quantity(name).group == "Other":
        refusal += f" Text needs 2 to {MOST_LEVELS} levels and few empty cells, and must not be what is held out."
    raise InputError(f"{refusal} The choices are: {', '.join(offered)}.")


def _usual_inputs(table: pd.DataFrame, cases: Cases, target: str, offered: list[str]) -> tuple[str, ...]:
    if target == SHEAR_MODULUS:
        is_swept = is_off_dsr_speed(cases["frequency_hz"]).any()
        return tuple(name for name in offered if name in BINDER_INPUTS or (name == "log_frequency" and is_swept))
    if target == MODULUS:
        return paper_inputs(offered)
    others = [name for name in offered if is_extra(name) and not is_key(name)]
    keys = ["mix_id", *table.columns.intersection(CONDITION)]
    specimens_of = pd.Series(number_rows(table.assign(mix_id=mix_names(table)), keys), table.index)
    results = vary_within(table[others], specimens_of) if len(recipe_columns(table)) > 1 else []
    own = [name for name in offered if name in ("pb_pct", *others) and name not in results]
    # VMA and VFA follow from the other two volumes, and a regression can only be confused by all four.
    spare = VOLUMES[2:] if set(VOLUMES) <= set(offered) else ()
    binder = [name for name in offered if name == "log_viscosity_60" and SHEAR[0] not in offered]
    return tuple(name for name in dict.fromkeys([*paper_inputs(offered), *binder, *own]) if name not in spare)
