"""Mixwright for scripts and notebooks. docs/command-line-and-api.md shows each call.

Tables are pandas DataFrames in the product's own columns and SI units. Refused input raises `InputError`, and what
screening finds is raised as a `DataWarning`.
"""

import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from .asphalt.specifications.specification import (
    SHIPPED_SPECIFICATIONS,
    Specification,
    load_specification,
    shipped_specification,
)
from .data.column_names import understand
from .data.dataset import Dataset
from .data.findings import Finding
from .data.user_layout import UserLayout, load_layout, make_layout
from .design.brief import load_brief, make_brief
from .design.search import goals
from .errors import InputError, NoDesignError
from .glossary import quantity
from .lab.binders.grading import grade_table
from .lab.master_curves.fitting import fit_curves
from .lab.performance.curves import reduce_curves
from .lab.volumetric.optimum_table import optimum_table
from .learning.files.model_file import REFERENCE, SHIPPED, load_model, shipped_model
from .learning.files.model_saving import save_model
from .learning.model import Model
from .learning.prediction import predict_table
from .learning.training import trainer
from .learning.training.settings import Settings
from .pavement.section import load_section, make_section
from .reading.files import file_bytes, read_paths, read_table
from .reading.performance_files import read_test_paths
from .what_if.many_mixes import check_table
from .what_if.section_table import section_table

__all__ = [
    "DataWarning", "InputError", "NoDesignError", "check", "compare", "design", "grade", "master_curves", "open_layout",
    "open_model", "open_specification", "optimum", "pavement", "performance", "predict", "read", "save_model", "train",
]  # fmt: skip

File = str | os.PathLike[str]
Data: TypeAlias = Dataset | pd.DataFrame | File


class DataWarning(UserWarning):
    """An error or a warning about rows of the data. The other rows are still used."""


def read(*files: File, sheets: Sequence[str] = (), layout: UserLayout | dict[str, Any] | File | None = None) -> Dataset:
    """The files, joined and screened, by `layout` or else by a guess. The result's `table` is the tidy table."""
    dataset = read_paths([Path(file) for file in files], sheets if layout is None else open_layout(layout, sheets))
    _warn(dataset, dataset.findings)
    return dataset


def open_layout(layout: UserLayout | dict[str, Any] | File, sheets: Sequence[str] = ()) -> UserLayout:
    """A layout from its file, or from a dictionary of its keys. Any `sheets` take the place of its own."""
    if isinstance(layout, dict):
        layout = make_layout(layout)
    elif not isinstance(layout, UserLayout):
        layout = load_layout(file_bytes(Path(layout)))
    return layout.model_copy(update={"sheets": tuple(sheets)}) if sheets else layout


def open_model(model: Model[Any] | File = REFERENCE) -> Model[Any]:
    """A model file, or a shipped model by name."""
    if isinstance(model, Model):
        return model
    if str(model).casefold() in SHIPPED:
        return shipped_model(str(model).casefold())
    if not Path(model).exists():
        raise InputError(f"{model} is neither a model file nor one of: {', '.join(SHIPPED)}.")
    return load_model(file_bytes(Path(model)))


def open_specification(specification: File) -> Specification:
    """A specification file, or a shipped specification by name."""
    if str(specification).casefold() in SHIPPED_SPECIFICATIONS:
        return shipped_specification(str(specification).casefold())
    if not Path(specification).exists():
        names = ", ".join(SHIPPED_SPECIFICATIONS)
        raise InputError(f"{specification} is neither a specification file nor one of: {names}.")
    return load_specification(file_bytes(Path(specification)))


def predict(data: Data, model: Model[Any] | File = REFERENCE, measured: Data | None = None) -> pd.DataFrame:
    """Each row with its prediction and 90% interval. `measured` anchors each mix on its own rows there.

    A DataFrame keeps its rows and its index. A row that cannot be predicted has empty results.
    """
    dataset = _dataset(data)
    table, findings = predict_table(open_model(model), dataset, None if measured is None else _dataset(measured))
    _warn(dataset, findings)
    return _lined_up_with(data, dataset, table)


def train(data: Data, kind: str | None = None, **settings: Any) -> Model[Any]:
    """The kind named, or the best on held-out groups. Settings include `target`, `group`, `inputs` and `seed`."""
    return next(iter(trainer.train_one(_dataset(data), Settings(**settings), kind).models.values()))


def compare(data: Data, **settings: Any) -> pd.DataFrame:
    """A row a model, best first, scored on held-out groups. The settings are those of `train`."""
    return trainer.compare_usual(_dataset(data), Settings(**settings)).table


def master_curves(data: Data) -> pd.DataFrame:
    """Each row with the modulus on its mix's or binder's fitted curve. A DataFrame keeps its rows and its index."""
    dataset = _dataset(data)
    curves = fit_curves(dataset)
    _warn(dataset, curves.findings)
    return _lined_up_with(data, dataset, curves.beside(dataset))


def grade(data: Data) -> pd.DataFrame:
    """Each binder's continuous and nominal grades, from its grading readings."""
    return grade_table(_dataset(data))


def check(data: Data, esals_million: float, specification: File | None = None) -> pd.DataFrame:
    """A row for each rule and recipe, at this design traffic. Without a specification, AASHTO M 323 applies."""
    return check_table(_dataset(data), open_specification(specification or "m323"), esals_million)


def design(brief: dict[str, Any] | File, model: Model[Any] | File = REFERENCE) -> pd.DataFrame:
    """Raises `NoDesignError`, with the reason, where no mix meets the brief."""
    wanted = make_brief(brief) if isinstance(brief, dict) else load_brief(file_bytes(Path(brief)))
    return goals.design(wanted, open_model(model)).table


def optimum(
    data: Data, esals_million: float, specification: File | None = None, mean_of_three: bool = False
) -> pd.DataFrame:
    """A row for each mix at its optimum binder content, from specimens at several contents."""
    dataset = _dataset(data)
    table, findings = optimum_table(dataset, open_specification(specification or "m323"), esals_million, mean_of_three)
    _warn(dataset, findings)
    return table


def performance(data: Data) -> pd.DataFrame:
    """A row for each specimen, from raw IDEAL-CT or Hamburg curves."""
    dataset = _dataset(data) if isinstance(data, Dataset | pd.DataFrame) else read_test_paths([Path(data)], ())
    table, findings = reduce_curves(dataset)
    _warn(dataset, findings)
    return table


def pavement(
    section: dict[str, Any] | File, mixes: Data | None = None, model: Model[Any] | File = REFERENCE
) -> pd.DataFrame:
    """A row for each mix and season in a section, with each mix's damage against the first's."""
    structure = make_section(section) if isinstance(section, dict) else load_section(file_bytes(Path(section)))
    dataset = None if mixes is None else _dataset(mixes)
    table, findings = section_table(structure, open_model(model), dataset)
    _warn(dataset, findings)
    return table


def _dataset(data: Data) -> Dataset:
    if isinstance(data, Dataset):
        return data
    if not isinstance(data, pd.DataFrame):
        return read(data)
    dataset = read_table("The table", _with_index_as_columns(data))
    _warn(dataset, dataset.findings)
    return dataset


def _named_levels(table: pd.DataFrame) -> list[str]:
    """Those of its index that name a quantity, and that no column repeats."""
    return [name for name in table.index.names if isinstance(name, str) and understand(name) and name not in table]


def _with_index_as_columns(table: pd.DataFrame) -> pd.DataFrame:
    """An index may hold the mix's name or the load. Unread, different mixes would be taken for one."""
    levels = _named_levels(table)
    return table.reset_index(level=levels) if levels else table


def _lined_up_with(data: Data, dataset: Dataset, result: pd.DataFrame) -> pd.DataFrame:
    """A result with a row for each of a DataFrame's takes its index, and the columns that were only carried along."""
    if not isinstance(data, pd.DataFrame):
        return result
    carried = [
        name
        for name in data.columns.drop_duplicates(keep=False).intersection(dataset.table.columns)
        if quantity(name).group == "Other" and name in result and result[name].equals(dataset.table[name])
    ]
    result = result.drop(columns=_named_levels(data), errors="ignore").set_axis(data.index)
    return result.assign(**{name: data[name].array for name in carried})


def _warn(dataset: Dataset | None, findings: Iterable[Finding]) -> None:
    for finding in findings:
        if finding.severity != "note":
            warnings.warn(dataset.describe(finding) if dataset else finding.message, DataWarning, stacklevel=3)
