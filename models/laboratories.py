"""The public data of three laboratories, which the reference model is fitted to and scored on."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fclusterdata

from engine.arrays import Mask
from engine.data.dataset import Dataset
from engine.learning.inputs import LOAD, WITCZAK_SIEVES
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import TrainingSet, prepare
from engine.learning.training.validation import rows_of
from engine.reading.files import read_paths

ESSENTIAL_INPUTS = ("va_pct", "vma_pct", "log_viscosity_60", *LOAD)

# Neither file tests its binders. These are the nearest grades that have a default viscosity line.
BRAZIL_GRADES = {"Pen 30/45": "Pen 40-50", "Pen 50/70": "Pen 60-70"}
NCAT_GRADE = "PG 70-22"


@dataclass(frozen=True)
class Laboratory:
    name: str
    training: TrainingSet
    families: list[Mask]  # the rows of mixes that are held out together


def public_file(data: Path) -> Path:
    return data / "mixes-public-all" / "Ex_data.xlsx"


def brazil_table(data: Path) -> pd.DataFrame:
    """All 94 mixes. Only those with a plain binder have a grade."""
    table = pd.read_csv(data / "brazil" / "mixes.csv")
    return table.assign(binder_grade=table["binder_class"].map(BRAZIL_GRADES))


def ncat_table(data: Path) -> pd.DataFrame:
    """The three mixes reheated (RH), and the same after critical aging (CA)."""
    return pd.read_csv(data / "ncat" / "tidy.csv").assign(binder_grade=NCAT_GRADE)


def training_set_of(table: pd.DataFrame, inputs: tuple[str, ...] = ESSENTIAL_INPUTS) -> TrainingSet:
    """Of a table that is tidy already."""
    numbers = dict.fromkeys(table.select_dtypes("number"), float)
    return prepare(Dataset(table.astype(numbers).reset_index(drop=True), (), ()), Settings(inputs=inputs))


def by_value(values: np.ndarray) -> list[Mask]:
    return [values == value for value in np.unique(values)]


def gradation_families(training: TrainingSet) -> list[Mask]:
    """Gradations linked by steps of at most 2 points on every sieve, and mixes that share their moduli."""
    family = fclusterdata(training.cases.matrix(WITCZAK_SIEVES), 2.0 + 1e-6, "distance", "chebyshev", method="single")
    for mix in by_value(training.groups):
        family[np.isin(family, family[mix])] = family[mix][0]
    return by_value(family)


def read_laboratories(data: Path) -> tuple[TrainingSet, list[Laboratory]]:
    """All their rows together, and each one's."""
    brazil = brazil_table(data).dropna(subset="binder_grade")
    ncat = ncat_table(data)
    tables = {
        "Public": read_paths([public_file(data)]).table.drop(columns=["g_star_kpa", "binder_phase_deg"]),
        "Brazil": brazil.drop(columns=["its_kpa", "binder_id"]),
        "NCAT": ncat[ncat["mix_id"].str.endswith("RH")],
    }
    whole = pd.concat(tables, names=["laboratory"]).reset_index(level=0)
    pooled = training_set_of(whole)
    assert not pooled.left_out
    public, from_brazil, from_ncat = (pooled.take(rows_of(whole["laboratory"].to_numpy() == name)) for name in tables)
    return pooled, [
        Laboratory("Public", public, gradation_families(public)),
        Laboratory("Brazil", from_brazil, by_value(brazil["blend"].to_numpy(str))),
        Laboratory("NCAT", from_ncat, by_value(from_ncat.names)),
    ]
