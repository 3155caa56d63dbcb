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

from .asphalt.specifications.specification import load_specification, m323
from .data.dataset import Dataset
from .data.findings import Finding
from .design.brief import load_brief, make_brief
from .design.search import goals
from .errors import InputError, NoDesignError
from .lab.binders.grading import grade_table
from .lab.master_curves.fitting import fit_curves
from .learning.files.model_file import REFERENCE, SHIPPED, load_model, shipped_model
from .learning.files.model_saving import save_model
from .learning.model import Model
from .learning.prediction import predict_table
from .learning.training import trainer
from .learning.training.settings import Settings
from .output.spreadsheets import csv_bytes
from .reading.files import file_bytes, read_files, read_paths
from .what_if.many_mixes import check_table

__all__ = [
    "DataWarning", "InputError", "NoDesignError", "check", "compare", "design", "grade", "master_curves", "open_model",
    "predict", "read", "save_model", "train",
]  # fmt: skip

File = str | os.PathLike[str]
Data: TypeAlias = Dataset | pd.DataFrame | File


class DataWarning(UserWarning):
    """An error or a warning about rows of the data. The other rows are still used."""


def read(*files: File, sheets: Sequence[str] = ()) -> Dataset:
    """The files, joined and screened. The result's `table` is the tidy table."""
    dataset = read_paths([Path(file) for file in files], sheets)
    _warn(dataset, dataset.findings)
    return dataset


def open_model(model: Model[Any] | File = REFERENCE) -> Model[Any]:
    """A model file, or a shipped model by name."""
    if isinstance(model, Model):
        return model
    if str(model).casefold() in SHIPPED:
        return shipped_model(str(model).casefold())
    if not Path(model).exists():
        raise InputError(f"{model} is neither a model file nor one of: {', '.join(SHIPPED)}.")
    return load_model(file_bytes(Path(model)))


def predict(data: Data, model: Model[Any] | File = REFERENCE, measured: Data | None = None) -> pd.DataFrame:
    dataset = _dataset(data)
    table, findings = predict_table(open_model(model), dataset, None if measured is None else _dataset(measured))
    _warn(dataset, findings)
    return table


def train(data: Data, kind: str | None = None, **settings: Any) -> Model[Any]:
    """The kind named, or the best on held-out groups. Settings include `target`, `group`, `inputs` and `seed`."""
    return next(iter(trainer.train_one(_dataset(data), Settings(**settings), kind).models.values()))


def compare(data: Data, **settings: Any) -> pd.DataFrame:
    return trainer.compare_usual(_dataset(data), Settings(**settings)).table


def master_curves(data: Data) -> pd.DataFrame:
    dataset = _dataset(data)
    curves = fit_curves(dataset)
    _warn(dataset, curves.findings)
    return curves.beside(dataset)


def grade(data: Data) -> pd.DataFrame:
    """Each binder's continuous and nominal grades, from its grading readings."""
    return grade_table(_dataset(data))


def check(data: Data, esals_million: float, specification: File | None = None) -> pd.DataFrame:
    standard = load_specification(file_bytes(Path(specification))) if specification else m323()
    return check_table(_dataset(data), standard, esals_million)


def design(brief: dict[str, Any] | File, model: Model[Any] | File = REFERENCE) -> pd.DataFrame:
    """Raises `NoDesignError`, with the reason, where no mix meets the brief."""
    wanted = make_brief(brief) if isinstance(brief, dict) else load_brief(file_bytes(Path(brief)))
    return goals.design(wanted, open_model(model)).table


def _dataset(data: Data) -> Dataset:
    if not isinstance(data, pd.DataFrame):
        return data if isinstance(data, Dataset) else read(data)
    dataset = read_files([("The table", csv_bytes(data))])
    _warn(dataset, dataset.findings)
    return dataset


def _warn(dataset: Dataset, findings: Iterable[Finding]) -> None:
    for finding in findings:
        if finding.severity != "note":
            warnings.warn(dataset.describe(finding), DataWarning, stacklevel=3)
