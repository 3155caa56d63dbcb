"""From a data set to finished models: fitted on every row, with what validation learned about them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from ...asphalt.makeup import typical_test
from ...asphalt.mix import Cases
from ...data.dataset import Dataset
from ...errors import InputError
from ...glossary import MODULUS, label
from ...progress import Progress, unwatched
from ..ceiling import fit_ceiling
from ..files.model_file import shipped_model
from ..inputs import Inputs
from ..model import Model
from ..predictors.curve import Curve
from ..predictors.equations import Predictor
from ..predictors.kinds import KINDS, Aids, usual_kinds
from ..region import Region, fit_curve_region, fit_region
from ..standing import Baseline, Standing
from ..strays import stray_readings
from ..uncertainty import Basis
from .adaptation import curve_of, is_new_to, prior_for
from .comparison import Comparison, compare
from .metrics import rmse
from .settings import Settings
from .training_set import TrainingSet, prepare
from .validation import FEWEST_GROUPS, Workload, group_folds, predict_held_out, rows_of

STORABLE = tuple(name for name, kind in KINDS.items() if kind.role not in ("yardstick", "retired"))
_JUST_OUTSIDE = 1.001  # as a distance in the valid region


@dataclass(frozen=True)
class Trained:
    """What a training gives: its rows, the comparison of kinds, and the finished models."""

    dataset: Dataset
    asked: Settings
    training: TrainingSet
    comparison: Comparison | None  # None where there were too few mixes to validate
    models: dict[str, Model[Any]]  # by kind, best first

    @property
    def is_regrouped(self) -> bool:
        """Whether it was stored by a release that held out other groups than these rows now fall into."""
        return any(model.groups != self.training.group_count for model in self.models.values())


def train(
    dataset: Dataset,
    settings: Settings,
    kinds: Sequence[str] | None = None,
    keep: int | None = None,
    progress: Progress = unwatched,
) -> Trained:
    """Compare the kinds, and finish the best `keep` of them, or all."""
    training = _prepared(dataset, settings)
    prior = prior_for(training, shipped_model())
    kinds = kinds or [kind for kind in usual_kinds(training) if keep is None or kind in STORABLE]
    if training.group_count < FEWEST_GROUPS and prior and "curve" in kinds:
        return Trained(dataset, settings, training, None, {"curve": _unvalidated(training, prior)})
    comparison = compare(training, kinds, prior, lambda share, step: progress(0.8 * share, step))
    models = finish(comparison, comparison.usable[:keep], lambda share, step: progress(0.8 + 0.2 * share, step))
    return Trained(dataset, settings, training, comparison, models)


def train_one(dataset: Dataset, settings: Settings, kind: str | None) -> Trained:
    """The kind named, or else the best."""
    if kind and kind not in STORABLE:
        raise InputError(f"There is no kind {kind}. The kinds are: {', '.join(STORABLE)}.")
    return train(dataset, settings, [kind] if kind else None, keep=1)


def compare_usual(dataset: Dataset, settings: Settings) -> Comparison:
    """Score the kinds that suit these data on held-out groups, without finishing any."""
    training = _prepared(dataset, settings)
    return compare(training, prior=prior_for(training, shipped_model()))


def finish(comparison: Comparison, kinds: Sequence[str], progress: Progress = unwatched) -> dict[str, Model[Any]]:
    """Fit each kind to every row, and give it the region, interval and scores that validation found."""
    training, workload = comparison.training, Workload(progress)
    aids = Aids(curve_of(comparison.prior), workload.heartbeat)
    ceiling = fit_ceiling(training.take(rows_of(~comparison.strays)))
    regions: dict[tuple[Inputs, bool], Region] = {}  # several kinds share their inputs, and so their region

    # The public mixes are not the user's own, so training on them says nothing about the user's laboratory.
    is_public = training.is_modulus_curve and not is_new_to(shipped_model(), training)
    lab_share = 1.0 if is_public else 1 / (1 + training.group_count)

    def finished(kind: str) -> Model[Any]:
        predictor = KINDS[kind].fit(training, aids)
        prior = comparison.prior if isinstance(predictor, Curve) else None
        key = (predictor.inputs, isinstance(predictor, Curve))
        if key not in regions:
            regions[key] = _validated_region(training, predictor, prior)
        errors = comparison.uncertainty(kind)
        own = ceiling.including(prior.ceiling, _offset(predictor, prior)) if prior else ceiling
        if "log_g_star" in predictor.inputs.names and training.settings.target == MODULUS:
            own = own.with_binder_steps(
                training.cases.column("log_g_star", predictor.inputs.shear_ratio), training.target
            )
        scores = comparison.scores.loc[kind].dropna()
        return Model(
            kind, training.settings.target, training.logged, predictor, regions[key],
            errors.for_other_labs(lab_share),
            own,
            scores[np.isfinite(scores)].to_dict(), training.source, training.group_count, training.simulated,
            training.data_print,
            standing=standing_in(comparison, kind),
        )  # fmt: skip

    tasks = [
        (f"Fitting {KINDS[kind].label} to all the data", KINDS[kind].effort, partial(finished, kind)) for kind in kinds
    ]
    return dict(zip(kinds, workload.run(tasks), strict=True))


def standing_in(comparison: Comparison, kind: str) -> Standing:
    """How a kind that was compared did against ignoring the recipe."""
    baseline: Baseline = "mean" if comparison.training.is_modulus_curve else "average"
    return Standing(rmse(comparison.errors(kind)), baseline, _held_out_error(comparison, baseline))


def as_reference(model: Model[Any], source: str) -> Model[Any]:
    """A model to ship. Its users are other laboratories, so the whole between-laboratory term applies."""
    uncertainty = model.uncertainty.for_other_labs(1.0)
    return replace(model, uncertainty=uncertainty, ceiling=model.ceiling.as_one_curve(), source=source, data_print="")


def _prepared(dataset: Dataset, settings: Settings) -> TrainingSet:
    training = prepare(dataset, settings)
    group = training.settings.group
    if group and training.group_count < min(training.name_count, FEWEST_GROUPS) and not training.settings.is_by_mix:
        raise InputError(
            f"{label(group)} cannot be what is held out: its groups have mixes in common, so a model would be "
            "tested on mixes that it was trained on. Hold out whole mixes, or choose another column."
        )
    return training


def _held_out_error(comparison: Comparison, kind: str) -> float:
    """A kind's RMSE on the comparison's groups, whether or not it was among those compared."""
    if kind in comparison.held_out:
        return rmse(comparison.errors(kind))
    training = comparison.training
    errors = [
        training.target[held] - predict_held_out(KINDS[kind], training, held, Aids())[0]
        for held in group_folds(training)
    ]
    return rmse(np.concatenate(errors))


def _offset(adapted: Predictor, prior: Model[Any]) -> float:
    """How much stiffer in log a laboratory measures a typical mix than the reference model says."""
    assert isinstance(adapted, Curve)
    cases = typical_test()
    return float(np.mean(adapted.log_modulus(adapted.base, cases) - adapted.log_modulus(prior.predictor.base, cases)))


def _validated_region(training: TrainingSet, predictor: Predictor, prior: Model[Any] | None) -> Region:
    def fit(cases: Cases) -> Region:
        if isinstance(predictor, Curve):
            return fit_curve_region(predictor, cases, prior.region if prior else None)
        is_modulus = training.settings.target == MODULUS
        return fit_region(predictor.inputs, cases, training.settings.components, is_modulus=is_modulus)

    farthest = np.zeros(training.groups.max() + 1)
    for held in group_folds(training):
        without = fit(training.cases.take(rows_of(~held)))
        cases = training.cases.take(rows_of(held))
        # The scale is the ellipsoids' alone. An unseen level is outside at any scale, and must not stretch it.
        distances = np.where(without.has_unseen_level(cases), _JUST_OUTSIDE, without.ellipsoid_distance(cases))
        np.maximum.at(farthest, training.groups[held], distances)
    region = fit(training.cases).calibrated(farthest[np.unique(training.groups)])
    return replace(region, near_scale=max(region.near_scale, prior.region.near_scale)) if prior else region


def _unvalidated(training: TrainingSet, prior: Model[Any]) -> Model[Any]:
    """One or two mixes can move the reference model, but cannot test it, so it keeps the reference's errors."""
    if need := KINDS["curve"].lacks(training):
        raise InputError(f"The curve model needs {need}.")
    predictor = KINDS["curve"].fit(training, Aids(curve_of(prior)))
    assert isinstance(predictor, Curve) and prior.uncertainty.departures
    departures = replace(prior.uncertainty.departures, basis=Basis(predictor.base, is_sigmoid=False))
    ceiling = fit_ceiling(training.take(rows_of(~stray_readings(training))))
    return Model(
        kind="curve",
        target=training.settings.target,
        logged=training.logged,
        predictor=predictor,
        region=replace(fit_curve_region(predictor, training.cases, prior.region), near_scale=prior.region.near_scale),
        uncertainty=replace(prior.uncertainty, departures=departures),
        ceiling=ceiling.including(prior.ceiling, _offset(predictor, prior)),
        scores={},
        source=training.source,
        groups=training.group_count,
        simulated=training.simulated,
        data_print=training.data_print,
    )
