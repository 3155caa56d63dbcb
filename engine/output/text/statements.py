"""Data sets and models as sentences, with the wording that all sentences share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...asphalt.levels import column_and_level
from ...asphalt.mix import Cases
from ...data.dataset import Dataset
from ...data.mixes import binder_rows, mix_names
from ...glossary import CONDITION, MODULUS, label, load_text, quantity
from ...learning.files.model_file import shipped_model
from ...learning.model import Model
from ...learning.predictors.curve import Curve
from ...learning.predictors.kinds import KINDS
from ...learning.sameness import is_same_fit
from ...learning.standing import standing_label
from ...learning.strays import stray_readings
from ...learning.training.adaptation import reference_error
from ...learning.training.comparison import Comparison
from ...learning.training.metrics import rmse
from ...learning.training.settings import group_word
from ...learning.training.trainer import Trained
from ...learning.training.training_set import TrainingSet
from ...learning.training.validation import FEWEST_GROUPS
from ...quantities.rounding import in_figures
from ...screening.unread import unknown_numbers, unread_sheets
from ...units import System

_TOO_FEW_TO_TRUST = 8  # mixes


def region_reason(model: Model[Any], case: Cases, system: System) -> str:
    """Which input takes a single case out of the valid region. Empty where it is inside."""
    cause = model.region.cause(case)
    if cause is None:
        return ""
    if gap := model.region.gap_at(case):
        declared = quantity(gap.name, system)
        untested = declared.span(gap.low, gap.high, system)
        return f"{declared.label} is in a gap in the data: nothing was tested from {untested}."
    if parts := column_and_level(cause.name):
        column = parts[0]
        known = ", ".join(model.region.inputs.levels[column])
        return f"{label(column)} must be one that the model was trained on: {known}."
    side = "high" if cause.too_high else "low"
    if not cause.alone:
        return f"{label(cause.name, system)} is {side} for a mix that is otherwise like this one."
    if cause.name.startswith("log_viscosity_"):
        return f"The binder is {'stiffer' if cause.too_high else 'softer'} than any that the model was trained on."
    name = cause.name
    low, high = model.region.ranges[name]
    if name == "log_frequency":
        name = "frequency_hz"
        low = 10**low
        high = 10**high
    declared = quantity(name, system)
    return f"{declared.label} is too {side}: the model was trained on {declared.span(low, high, system)}."


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def changes_text(changes: Sequence[str], since: str) -> str:
    """`since` is when the result was made, such as "these designs were found". Empty where nothing has changed."""
    return f"Out of date. Changed since {since}: {listed(changes)}." if changes else ""


def leaks_text(leaks: dict[str, str], inputs: tuple[str, ...]) -> str:
    """A warning for each column that gives the target away. `leaks` has the reason for each."""
    return " ".join(
        f"{label(name)} merely restates the target: {why}. "
        + ("It is an input, so the scores mean nothing." if name in inputs else "It is not used.")
        for name, why in leaks.items()
    )


def verdict(comparison: Comparison) -> str:
    """One sentence on the model that the comparison chose, and another if the user's own groups had to be joined."""
    regrouping = "" if comparison.training.settings.is_by_mix else grouping_text(comparison.training)
    return f"{_choice_text(comparison)} {regrouping}".rstrip()


def _choice_text(comparison: Comparison) -> str:
    training = comparison.training
    best = comparison.best
    errors = comparison.scores["rmse_log" if training.logged else "rmse"]  # least first
    held_out = f"on held-out {training.group_word}"
    if training.simulated:
        held_out += " of this simulated data"
    score = f"an RMSE of {in_figures(errors[best], 3)}"
    if training.logged:
        score += " in log"
    doubt = ""
    if training.group_count < _TOO_FEW_TO_TRUST:
        doubt = f", though {training.group_count} are few to judge by"
    if KINDS[best].role == "baseline":
        return f"No model beats the plain mean {held_out} ({score}), so the inputs' effects are not shown{doubt}."

    rivals = [
        f"{in_figures(errors[kind], 3)} for ignoring the recipe"
        for kind in errors.index
        if KINDS[kind].role == "baseline"
    ]
    published = [kind for kind in errors.index if KINDS[kind].role == "published" and kind != best]
    if published:
        rivals.append(f"{in_figures(errors[published[0]], 3)} for {KINDS[published[0]].label}")
    against = f", against {' and '.join(rivals)}" if rivals else ""
    yardstick_did_better = errors.iloc[0] < 0.95 * errors[best]
    if yardstick_did_better:
        doubt += f"; {KINDS[errors.index[0]].label} has {in_figures(errors.iloc[0], 3)}, but is only a yardstick"
    name = "the curve model" if best == "curve" else KINDS[best].label
    return f"Use {name}: {held_out} it has {score}{against}{doubt}."


def stray_texts(training: TrainingSet, system: System) -> list[str]:
    """A sentence for each reading that training set aside, and then what that means. Empty where there is none."""
    is_stray = stray_readings(training)
    readings = training.cases.matrix([*CONDITION, MODULUS])[is_stray]
    texts = [
        f"{name}: the reading of {quantity(MODULUS).text(modulus, system)} at "
        f"{load_text(temperature, frequency, system)} disagrees with the rest of its curve, and was set aside."
        for name, (temperature, frequency, modulus) in zip(training.names[is_stray], readings, strict=True)
    ]
    meaning = (
        "A reading that is set aside moves neither the curve model nor any interval, but still counts in the scores. "
        "Check it for a typing slip."
    )
    return [*texts, meaning] if texts else []


def split_caveat(comparison: Comparison) -> str:
    """Where the paper's row split flatters its network."""
    if "pcnn" not in comparison.scores.index or not comparison.training.logged:
        return ""
    honest, flattering = comparison.scores.loc["pcnn", ["rmse_log", "row_split_rmse_log"]]
    if honest < 1.2 * flattering:
        return ""
    return (
        f"PCNN scores {flattering:.3f} on the paper's 80/20 row split and {honest:.3f} on held-out "
        f"{comparison.training.group_word}. The row split is optimistic: it tests on those that it trained on."
    )


def benefit_text(comparison: Comparison, reference: Model[Any]) -> str:
    """Whether training on one's own mixes did better than not training at all."""
    before = reference_error(comparison.training, reference)
    after = rmse(comparison.errors(comparison.best))
    if before is None:
        return ""
    lead = "Training helped" if after < before else "Training did not help"
    return f"{lead}: on these mixes the reference model has an RMSE of {before:.3f}, against {after:.3f}."


def learning_text(mixes: int, gain: float) -> str:
    """What twice the mixes should bring. `gain` is the share by which the error would fall."""
    if np.isnan(gain):
        return "There are too few mixes to tell what more would bring."
    return f"Going from {mixes} mixes to {2 * mixes} like them should cut the error by about {100 * gain:.0f}%."


def counted(number: int, one: str, many: str = "") -> str:
    """As in "1 mix" or "1,200 mixes". `many` is for a plural that is not made with an s."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def screening_text(dataset: Dataset) -> str:
    """What a data set holds, and how many errors and warnings it has."""
    lead = "simulated " if dataset.simulated else ""
    names = mix_names(dataset.table)
    is_binder = binder_rows(dataset.table)
    kinds = ((names[~is_binder].nunique(), "mix", "mixes"), (names[is_binder].nunique(), "binder", "binders"))
    materials = listed([counted(count, lead + one, lead + many) for count, one, many in kinds if count])
    severities = [finding.severity for finding in dataset.findings]
    problems = [counted(severities.count(level), level) for level in ("error", "warning") if level in severities]
    unread = _unread_text(dataset)
    verdict = listed(problems) or ("no errors in what was read" if unread else "no errors or warnings")
    text = f"{counted(len(dataset.table), 'row')} of {materials}, with {verdict}.{unread}"
    if not dataset.usable.all():
        text += f" {counted(int(dataset.usable.sum()), 'row')} can be used."
    return text


def _unread_text(dataset: Dataset) -> str:
    text = ""
    if columns := unknown_numbers(dataset):
        text += f" Not recognised: {counted(len(columns), 'column')} of numbers."
    if sheets := unread_sheets(dataset):
        text += f" Not read: {counted(len(sheets), 'sheet')}."
    return text


def unvalidated_text(training: TrainingSet) -> str:
    """Why no models were compared."""
    return (
        f"There are too few mixes to validate: {training.group_count}, and it takes {FEWEST_GROUPS}. The reference "
        "model was adapted to them, and keeps its own intervals."
    )


def training_text(trained: Trained) -> str:
    """How many rows were trained on, and how many were left out."""
    training = trained.training
    left_out = f", with {training.left_out:,} left out for an error or an empty cell" if training.left_out else ""
    curve = trained.models.get("curve")
    start = ""
    if trained.comparison and curve and isinstance(curve.predictor, Curve):
        origin = "the reference model" if trained.comparison.prior else "the published relations"
        start = f" The curve model started from {origin}, and learned only the departures."
    regrouping = grouping_text(training) if training.settings.is_by_mix else ""  # otherwise the verdict says it
    return f"Trained on {counted(len(training.target), 'row')}{left_out}.{start} {regrouping}".rstrip()


def grouping_text(training: TrainingSet) -> str:
    """That some names were held out together. Empty where each name is a group of its own."""
    if training.group_count == training.name_count:
        return ""
    return (
        f"The {training.name_count:,} names count as {training.group_count:,} {training.group_word}, since those with "
        "the same materials or moduli are held out together."
    )


def standing_text(model: Model[Any]) -> str:
    """How the model did against ignoring the recipe, and what follows for anything that is chosen with it."""
    if model.standing is None:
        return "This model is not validated: nothing shows that it does better than ignoring the recipe."
    text = f"On held-out {group_word(model.target)}, this model {standing_label(model.standing)}"
    return f"{text}." if model.standing.beats_baseline else f"{text}, so do not rely on it to choose a recipe."


def is_reference(model: Model[Any]) -> bool:
    """Whether it is the shipped reference model, anchored or not. That alone is scored on whole laboratories."""
    return is_same_fit(model, shipped_model())


def provenance(model: Model[Any]) -> str:
    """What a model was trained on, and its held-out error."""
    how = "Errors measured on" if KINDS[model.kind].role == "published" else "Trained on"
    groups = group_word(model.target)
    simulated = "simulated " if model.simulated else ""
    scale = " in log" if model.logged else ""
    error = model.scores.get("rmse_log", model.scores.get("rmse"))
    held_out = "with each laboratory left out in turn" if is_reference(model) else f"on held-out {groups}"
    score = f"RMSE {in_figures(error, 3)}{scale} {held_out}" if error else "too few to validate"
    data = f"{model.groups} {simulated}{groups} from {model.source}"
    if is_reference(model):  # its groups are families of mixes, so their count would disagree with its sources
        data = model.source
    return f"{how} {data}; {score}. {standing_text(model)}"
