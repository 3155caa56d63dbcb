"""Results as sentences, in a mix designer's words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...asphalt.mix import Cases
from ...data.dataset import Dataset
from ...data.mixes import binder_rows, mix_names
from ...glossary import MODULUS, label, quantity
from ...learning.exploration import STRONG, Exploration
from ...learning.model import Model
from ...learning.predictors.kinds import KINDS
from ...learning.training.adaptation import reference_error
from ...learning.training.comparison import Comparison
from ...learning.training.metrics import rmse
from ...learning.training.settings import group_word
from ...learning.training.trainer import Trained
from ...learning.training.training_set import TrainingSet
from ...learning.training.validation import FEWEST_GROUPS
from ...units import System
from ...what_if.many_mixes import Screened
from ...what_if.profiler import Difference
from ...what_if.scenario import Scenario

_TOO_FEW_TO_TRUST = 8  # mixes


def region_reason(model: Model[Any], case: Cases, system: System) -> str:
    """Which input takes a single case out of the valid region. Empty where it is inside."""
    cause = model.region.cause(case)
    if cause is None:
        return ""
    side = "high" if cause.too_high else "low"
    if not cause.alone:
        return f"{label(cause.name, system)} is {side} for a mix that is otherwise like this one."
    if cause.name == "log_viscosity_60":
        return f"The binder is {'stiffer' if cause.too_high else 'softer'} than any that the model was trained on."
    name, (low, high) = cause.name, model.region.ranges[cause.name]
    if name == "log_frequency":
        name, low, high = "frequency_hz", 10**low, 10**high
    declared = quantity(name, system)
    return f"{declared.label} is too {side}: the model was trained on {declared.span(low, high, system)}."


def listed(names: Sequence[str]) -> str:
    """As in "a, b and c"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def changes_text(changes: Sequence[str], since: str) -> str:
    """`since` is when the result was made, such as "these designs were found". Empty where nothing has changed."""
    return f"Out of date. Changed since {since}: {listed(changes)}." if changes else ""


def difference_text(difference: Difference, other: str, system: System) -> str:
    """Both moduli, and the gap and the model's resolution, each as a percentage of the other mix's modulus."""
    modulus = quantity(MODULUS)
    here, there = modulus.text(difference.modulus_mpa, system), modulus.text(difference.other_mpa, system)
    is_stiffer = difference.ratio > 1
    least_ratio = difference.resolution if is_stiffer else 1 / difference.resolution
    change, least = round(100 * abs(difference.ratio - 1)), round(100 * abs(least_ratio - 1))
    if change == 0:
        return f"The model gives this mix the same modulus as {other}, {there}."
    lead = f"At {here}, this mix is {change}% {'stiffer' if is_stiffer else 'softer'} than {other} at {there}."
    if change > least:
        verdict = f"That is more than the {least}% that the model can resolve."
    else:
        verdict = f"That is no more than the {least}% that the model can resolve, so do not rely on it."
    anchors = "" if difference.shares_anchor else " The two do not rest on the same test results."
    return f"{lead} {verdict}{anchors}"


def as_built_text(model: Model[Any], scenario: Scenario, system: System) -> str:
    """The mix's modulus at the voids that it has in the road."""
    as_built = scenario.as_built
    voids = quantity("va_pct").text(as_built.values["va_pct"])
    modulus = quantity(MODULUS).text(model.predict(as_built.case).value[0], system)
    return f"As built, at {voids} air voids, it has {modulus}."


def rap_text(scenario: Scenario) -> str:
    return (
        f"RAP supplies {scenario.case['binder_replacement_pct'][0]:.0f}% of the binder, which makes it a "
        f"{scenario.binder_name}. That is the only way that RAP reaches this model."
    )


def leaks_text(leaks: dict[str, str], inputs: tuple[str, ...]) -> str:
    return " ".join(
        f"{label(name)} merely restates the target: {why}. "
        + ("It is an input, so the scores mean nothing." if name in inputs else "It is not used.")
        for name, why in leaks.items()
    )


def verdict(comparison: Comparison) -> str:
    """One sentence on which model to use."""
    training, best = comparison.training, comparison.best
    errors = comparison.scores["rmse_log" if training.logged else "rmse"]
    held = f"on held-out {comparison.training.group_word}" + (" of this simulated data" if training.simulated else "")
    score = f"an RMSE of {errors[best]:.3g}" + (" in log" if training.logged else "")
    doubt = f", though {training.group_count} are few to judge by" if training.group_count < _TOO_FEW_TO_TRUST else ""
    if KINDS[best].role == "baseline":
        return f"No model beats the plain mean {held} ({score}), so the inputs' effects are not shown{doubt}."
    rivals = [f"{errors[kind]:.3g} for ignoring the recipe" for kind in errors.index if KINDS[kind].role == "baseline"]
    published = [kind for kind in errors.index if KINDS[kind].role == "published" and kind != best]
    rivals += [f"{errors[kind]:.3g} for {KINDS[kind].label}" for kind in published[:1]]
    against = f", against {' and '.join(rivals)}" if rivals else ""
    name = "the curve model" if best == "curve" else KINDS[best].label
    if errors.iloc[0] < 0.95 * errors[best]:
        doubt += f"; {KINDS[errors.index[0]].label} has {errors.iloc[0]:.3g}, but is only a yardstick"
    return f"Use {name}: {held} it has {score}{against}{doubt}."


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
    before, after = reference_error(comparison.training, reference), rmse(comparison.errors(comparison.best))
    if before is None:
        return ""
    lead = "Training helped" if after < before else "Training did not help"
    return f"{lead}: on these mixes the reference model has an RMSE of {before:.3f}, against {after:.3f}."


def learning_text(mixes: int, gain: float) -> str:
    if np.isnan(gain):
        return "There are too few mixes to tell what more would bring."
    return f"Going from {mixes} mixes to {2 * mixes} like them should cut the error by about {100 * gain:.0f}%."


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def screening_text(dataset: Dataset) -> str:
    rows, usable = len(dataset.table), int(dataset.usable.sum())
    mixes = mix_names(dataset.table).nunique()
    errors, warnings = (sum(each.severity == level for each in dataset.findings) for level in ("error", "warning"))
    found = " and ".join(counted(count, name) for name, count in (("error", errors), ("warning", warnings)) if count)
    used = "" if usable == rows else f" {counted(usable, 'row')} can be used."
    one, many = ("binder", "binders") if binder_rows(dataset.table).all() else ("mix", "mixes")
    lead = "simulated " * dataset.simulated
    held = f"{counted(rows, 'row')} of {counted(mixes, lead + one, lead + many)}"
    return f"{held}, with {found or 'no errors or warnings'}.{used}"


def components_text(exploration: Exploration) -> str:
    held = counted(exploration.components.pca.count, "component holds", "components hold")
    inputs = counted(len(exploration.components.used), "input")
    pairs = counted(exploration.strong_pairs, "pair is", "pairs are")
    return f"{held} {100 * exploration.kept_share:.1f}% of the variance in {inputs}. {pairs} correlated above {STRONG}."


def unvalidated_text(training: TrainingSet) -> str:
    return (
        f"There are too few mixes to validate: {training.group_count}, and it takes {FEWEST_GROUPS}. The reference "
        "model was adapted to them, and keeps its own intervals."
    )


def training_text(trained: Trained) -> str:
    training, adapted = trained.training, trained.comparison and trained.comparison.prior
    left_out = f", with {training.left_out:,} left out for an error or an empty cell" if training.left_out else ""
    start = " With so few mixes, the curve model started from the reference model." if adapted else ""
    return f"Trained on {counted(len(training.target), 'row')}{left_out}.{start}"


def batch_text(found: Screened) -> str:
    lead = f"{found.table['predicted_mpa'].count():,} of {len(found.table):,} rows were predicted."
    if len(found.to_test) < 2:
        return lead
    return f"{lead} Test these next, as the least like the model's data and each other: {', '.join(found.to_test)}."


def provenance(model: Model[Any]) -> str:
    how = "Errors measured on" if KINDS[model.kind].role == "published" else "Trained on"
    error, groups = model.scores.get("rmse_log", model.scores.get("rmse")), group_word(model.target)
    score = f"RMSE {error:.3g}{' in log' * model.logged} on held-out {groups}" if error else "too few to validate"
    return f"{how} {model.groups} {'simulated ' * model.simulated}{groups} from {model.source}; {score}."
