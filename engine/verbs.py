"""The command line's verbs. Results go to standard output as CSV, and findings to standard error."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from .api import open_layout, open_model
from .asphalt.specifications.specification import load_specification, m323
from .data.dataset import Dataset
from .data.findings import Finding
from .data.mixes import mix_names
from .design.brief import load_brief
from .design.search import goals
from .errors import InputError
from .glossary import quantity
from .lab.binders.grading import grade_table
from .lab.master_curves.fitting import Fitting, fit_curves
from .lab.master_curves.sigmoid import Method
from .learning.anchoring import anchor
from .learning.files.model_saving import check_destination, save_model
from .learning.prediction import predict_table
from .learning.predictors.kinds import KINDS
from .learning.training import trainer
from .learning.training.settings import Settings
from .learning.training.training_set import TrainingSet
from .output.spreadsheets import csv_text
from .output.text.design_statements import design_caveats, packing_text
from .output.text.statements import leaks_text, stray_texts, unvalidated_text, verdict
from .output.text.what_if_statements import anchor_label, strength_caveat
from .reading.files import NO_HEADER, file_bytes, files_at, read_paths
from .what_if.many_mixes import check_table, packings


def screen(options: Namespace) -> None:
    """Print the tidy table."""
    dataset = _read(options.files, options.sheet, options.layout)
    if all(quantity(name).group == "Other" for name in dataset.table):
        raise InputError(f"{dataset.name}: {NO_HEADER}")
    _print(dataset.table)


def train(options: Namespace) -> None:
    """Fit the kind named, or the best on held-out groups, and save it."""
    if any(_is_same_file(options.out, file) for path in options.files for file in files_at(path)):
        raise InputError(f"{options.out} is the data file. Give the model another name.")
    check_destination(options.out)  # now, and not after minutes of training
    trained = trainer.train_one(_read(options.files, options.sheet, options.layout), _settings(options), options.kind)
    save_model(next(iter(trained.models.values())), options.out)
    _note_training_rows(trained.training)
    if trained.comparison is None:
        _say(f"warning: {unvalidated_text(trained.training)}")
    elif not options.kind:
        _say(f"note: {verdict(trained.comparison)}")


def compare(options: Namespace) -> None:
    """Print a row a model, best first on held-out groups."""
    result = trainer.compare_usual(_read(options.files, options.sheet, options.layout), _settings(options))
    _note_training_rows(result.training)
    for kind, need in result.skipped.items():
        if KINDS[kind].role != "recalibrated":
            _say(f"note: {KINDS[kind].label} was left out. It needs {need}.")
    _say(f"note: {verdict(result)}")
    _print(result.table)


def predict(options: Namespace) -> None:
    """Print each row with its prediction and 90% interval."""
    model = open_model(options.model)
    dataset = _read(options.files, options.sheet, options.layout)
    measured = _read([options.measured], options.measured_sheet) if options.measured else None
    table, findings = predict_table(model, dataset, measured)
    _report(dataset, findings)
    _print(table)


def curve(options: Namespace) -> None:
    """Print each row with its fitted modulus, and note each master curve's constants."""
    dataset = _read(options.files, options.sheet, options.layout)
    methods: dict[str, Method] = {"r84": "R 84", "r62": "R 62"}
    curves = fit_curves(dataset, Fitting(methods.get(options.method), options.ea))
    _report(dataset, curves.findings)
    for each in curves.tested.values():
        constants = ", ".join(f"{name} = {value:.6g}" for name, value in each.constants().items())
        _say(f"note: {each.name}, by {each.method}: {constants}; RMSE {each.rmse:.3f} in log.")
    _print(curves.beside(dataset))


def grade(options: Namespace) -> None:
    """Print each binder's continuous and nominal grades."""
    _print(grade_table(_read(options.files, options.sheet, options.layout)))


def check(options: Namespace) -> None:
    """Print a row for each rule and mix, and note how each mix packs."""
    specification = load_specification(file_bytes(options.specification)) if options.specification else m323()
    dataset = _read(options.files, options.sheet, options.layout)
    table = check_table(dataset, specification, options.esals_million)
    for name, packing in packings(dataset, specification).items():
        if text := packing_text(packing, "SI"):
            _say(f"note: {name}: {text}")
    _print(table)


def design(options: Namespace) -> None:
    """Print the mixes that meet a brief."""
    brief = load_brief(file_bytes(options.brief))
    model = open_model(options.model)
    if options.measured:
        tested = _read([options.measured], None)
        if mix_names(tested.table[tested.usable]).nunique() > 1:
            raise InputError(f"{options.measured} holds several mixes. Designs are anchored on one.")
        model = anchor(model, tested.cases, tested.simulated)
        _say(f"note: {anchor_label(model)}. {strength_caveat(model)}".rstrip())
        for warning in model.warnings():
            _say(f"warning: {warning}")
    found = goals.design(brief, model)
    _say(f"note: {design_caveats(found, 'SI')}")
    _print(found.table)


def _read(paths: Sequence[Path], sheets: Sequence[str] | None, layout: Path | None = None) -> Dataset:
    sheets = sheets or ()
    dataset = read_paths(paths, open_layout(layout, sheets) if layout else sheets)
    _report(dataset, dataset.findings)
    if not dataset.usable.any():
        raise InputError(f"{dataset.name}: Every row has an error.")
    return dataset


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # one of them is not there
        return False


def _settings(options: Namespace) -> Settings:
    return Settings(options.target, options.group, options.inputs and tuple(options.inputs), seed=options.seed)


def _note_training_rows(rows: TrainingSet) -> None:
    _say(f"note: The inputs are {', '.join(rows.inputs.names)}.")
    if rows.left_out:
        _say(f"note: {rows.left_out:,} rows were left out: they have an error, or lack the target or an input.")
    if rows.leaks:
        _say(f"warning: {leaks_text(rows.leaks, rows.inputs.names)}")
    for text in stray_texts(rows, "SI"):
        _say(f"warning: {text}")


def _report(dataset: Dataset, findings: Iterable[Finding]) -> None:
    for message in dict.fromkeys(map(dataset.describe, findings)):
        _say(message)


def _say(message: str) -> None:
    print(message, file=sys.stderr)


def _print(table: pd.DataFrame) -> None:
    sys.stdout.write(csv_text(table))
