"""The verbs that read, fit and predict moduli, and grade binders."""

from argparse import Namespace
from pathlib import Path

from ..api import open_model
from ..errors import InputError
from ..glossary import quantity
from ..lab.binders.grading import grade_table
from ..lab.master_curves.fitting import Fitting, fit_curves
from ..lab.master_curves.sigmoid import Method
from ..learning.files.model_saving import check_destination, save_model
from ..learning.prediction import predict_table
from ..learning.predictors.kinds import KINDS
from ..learning.training import trainer
from ..learning.training.settings import Settings
from ..learning.training.training_set import TrainingSet
from ..output.text.statements import leaks_text, stray_texts, unvalidated_text, verdict
from ..reading.files import NO_HEADER, files_at
from .console import print_table, read, report, say


def screen(options: Namespace) -> None:
    """Print the tidy table."""
    dataset = read(options.files, options.sheet, options.layout)
    if all(quantity(name).group == "Other" for name in dataset.table):
        raise InputError(f"{dataset.name}: {NO_HEADER}")
    print_table(dataset.table)


def train(options: Namespace) -> None:
    """Fit the kind named, or the best on held-out groups, and save it."""
    if any(_is_same_file(options.out, file) for path in options.files for file in files_at(path)):
        raise InputError(f"{options.out} is the data file. Give the model another name.")
    check_destination(options.out)  # now, and not after minutes of training
    trained = trainer.train_one(read(options.files, options.sheet, options.layout), _settings(options), options.kind)
    save_model(next(iter(trained.models.values())), options.out)
    _note_training_rows(trained.training)
    if trained.comparison is None:
        say(f"warning: {unvalidated_text(trained.training)}")
    elif not options.kind:
        say(f"note: {verdict(trained.comparison)}")


def compare(options: Namespace) -> None:
    """Print a row a model, best first on held-out groups."""
    result = trainer.compare_usual(read(options.files, options.sheet, options.layout), _settings(options))
    _note_training_rows(result.training)
    for kind, need in result.skipped.items():
        if KINDS[kind].role != "recalibrated":
            say(f"note: {KINDS[kind].label} was left out. It needs {need}.")
    say(f"note: {verdict(result)}")
    print_table(result.table)


def predict(options: Namespace) -> None:
    """Print each row with its prediction and 90% interval."""
    model = open_model(options.model)
    dataset = read(options.files, options.sheet, options.layout)
    measured = read([options.measured], options.measured_sheet, options.measured_layout) if options.measured else None
    table, findings = predict_table(model, dataset, measured)
    report(dataset, findings)
    print_table(table)


def curve(options: Namespace) -> None:
    """Print each row with its fitted modulus, and note each master curve's constants."""
    dataset = read(options.files, options.sheet, options.layout)
    methods: dict[str, Method] = {"r84": "R 84", "r62": "R 62"}
    curves = fit_curves(dataset, Fitting(methods.get(options.method), options.ea))
    report(dataset, curves.findings)
    for each in curves.tested.values():
        constants = ", ".join(f"{name} = {value:.6g}" for name, value in each.constants().items())
        say(f"note: {each.name}, by {each.method}: {constants}; RMSE {each.rmse:.3f} in log.")
    print_table(curves.beside(dataset))


def grade(options: Namespace) -> None:
    """Print each binder's continuous and nominal grades."""
    print_table(grade_table(read(options.files, options.sheet, options.layout)))


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # one of them is not there
        return False


def _settings(options: Namespace) -> Settings:
    return Settings(options.target, options.group, options.inputs and tuple(options.inputs), seed=options.seed)


def _note_training_rows(rows: TrainingSet) -> None:
    say(f"note: The inputs are {', '.join(rows.inputs.names)}.")
    if rows.left_out:
        say(f"note: {rows.left_out:,} rows were left out: they have an error, or lack the target or an input.")
    if rows.leaks:
        say(f"warning: {leaks_text(rows.leaks, rows.inputs.names)}")
    for text in stray_texts(rows, "SI"):
        say(f"warning: {text}")
