"""What a model takes in."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt.binders.rheology import ROUTINE_TESTS
from ..asphalt.levels import column_of, distinct_levels, indicator, indicators_by_column
from ..asphalt.mix import SHEAR_QUANTITIES, Cases
from ..glossary import MODULUS, SHEAR_MODULUS, label, quantity, sieve_opening

VOLUMES = ("va_pct", "vbe_pct", "vma_pct", "vfa_pct")
LOAD = ("temperature_c", "log_frequency")
SHEAR = ("log_g_star", "binder_phase_deg")
WITCZAK_SIEVES = ("passing_19", "passing_9.5", "passing_4.75", "passing_0.075")

# The seven of Khasawneh and Al-Oqaily (2020)
BINDER_INPUTS = ("temperature_c", "aging_level", "pg_high_c", "pg_low_c", *ROUTINE_TESTS)

_NEARLY_ALL = 0.8  # the share of rows that must have an input for it to be offered
MOST_LEVELS = 20  # a text column with more holds names or remarks, and not classes


@dataclass(frozen=True)
class Inputs:
    """The quantities that a model reads from each case, in order."""

    names: tuple[str, ...]
    shear_ratio: float = 1.0  # the G* convention: the binder's frequency over the mix's

    def matrix(self, cases: Cases) -> Floats:
        """Their values, as (cases, inputs), with NaN where a case lacks one."""
        if "rap_pct" in self.names:  # the model learns what RAP does, so it must not get that from the binder too
            cases = cases.before_rap()
        return cases.matrix(self.names, self.shear_ratio)

    @property
    def uses_shear(self) -> bool:
        """Whether any of them comes from the binder's |G*| and phase angle."""
        return not SHEAR_QUANTITIES.isdisjoint(self.names)

    @property
    def columns(self) -> tuple[str, ...]:
        """The inputs as the user chooses them: a text column once, and not once for each level."""
        return tuple(dict.fromkeys(map(column_of, self.names)))

    @property
    def levels(self) -> dict[str, dict[str, str]]:
        """For each text column among the inputs, each level's indicator."""
        return indicators_by_column(self.names)


def is_extra(name: str) -> bool:
    """Whether a quantity can be an input, but follows from neither the gradation, the volumes nor the binder grade."""
    return name == "moisture_pct" or quantity(name).group in ("Aggregate", "Binder tests", "Other")


def with_indicators(columns: Iterable[str], cases: Cases) -> tuple[str, ...]:
    """The names of these inputs, with each text column as the indicators of the levels that the cases have."""
    names = []
    for column in columns:
        if column in cases.texts:
            names += [indicator(column, level) for level in distinct_levels(cases.texts[column])]
        else:
            names.append(column)
    return tuple(names)


def offered_inputs(table: pd.DataFrame, cases: Cases, target: str, shear_ratio: float) -> list[str]:
    """Every input that nearly all rows have. A text column is listed once, by its own name.

    Results are unknown before the test, and so are not among them. The exception is the tensile strength, for |E*|:
    most laboratories can measure that, and few the modulus.
    """
    stated = [
        name
        for name in table
        if table[name].dtype.kind == "f" and (quantity(name).group in ("Gradation", "Volumetrics") or is_extra(name))
    ]
    names = [*filter(sieve_opening, stated), *SHEAR, *VOLUMES, *LOAD, "log_viscosity_60", *stated]
    if target == SHEAR_MODULUS:
        names = [*BINDER_INPUTS, "log_frequency", *stated]
    if target == MODULUS:
        names.append("its_kpa")
    restates = {target, *(SHEAR if target in SHEAR_QUANTITIES else ()), *(VOLUMES if target in VOLUMES else ())}
    numbers = [
        name
        for name in dict.fromkeys(names)
        if name not in restates and np.isfinite(cases.column(name, shear_ratio)).mean() >= _NEARLY_ALL
    ]
    return numbers + [name for name, cells in cases.texts.items() if _holds_classes(name, cells)]


def _holds_classes(name: str, cells: np.ndarray) -> bool:
    """The product's own text columns, such as the grade, reach a model as the numbers that they stand for."""
    if quantity(name).group != "Other" and name != "binder_id":
        return False
    return pd.notna(cells).mean() >= _NEARLY_ALL and 2 <= len(distinct_levels(cells)) <= MOST_LEVELS


def paper_inputs(offered: list[str]) -> tuple[str, ...]:
    """The paper's choice: sieves, |G*|, δ and the four volumes. With no binder, the load itself stands in."""
    binder = SHEAR if SHEAR[0] in offered else LOAD
    return tuple(name for name in offered if sieve_opening(name) or name in (*binder, *VOLUMES, "rap_pct"))


def what_to_give(names: Iterable[str], cases: Cases) -> str:
    """Missing inputs in words that say which columns would supply them."""
    wanted = []
    for name in map(column_of, names):
        if name in (*SHEAR, "log_viscosity", "log_viscosity_60"):
            if np.isnan(cases["log_viscosity_60"]).all():
                wanted.append("a binder grade (or A and VTS)")
            wanted += [label(each) for each in ("temperature_c", "frequency_hz") if np.isnan(cases[each]).all()]
        elif name == "likely_vma_pct":
            wanted.append("VMA (or Vbe, or the binder content)")
        elif name in VOLUMES[1:]:
            wanted.append("Vbe (or VMA)")
        else:
            wanted.append(label({"log_frequency": "frequency_hz", "aging_level": "aging"}.get(name, name)))
    return ", ".join(dict.fromkeys(wanted)) or "the binder's |G*| and phase angle"
