"""The stored forms of training settings, and of a comparison of models."""

from dataclasses import dataclass, replace
from typing import Any

from ....arrays import Floats, Mask
from ....data.dataset import Dataset
from ....learning.files.model_schema import MODEL
from ....learning.model import Model
from ....learning.training.comparison import Comparison, HeldOut
from ....learning.training.settings import Settings
from ....learning.training.trainer import Trained, standing_in
from ....learning.training.training_set import prepare
from ....reading.samples import simulated_campaign
from ....schema import (
    COUNT,
    FLOATS,
    MASK,
    TEXT,
    TEXTS,
    TEXTS_BY_NAME,
    MisfitError,
    by_name,
    converted,
    optional,
    record,
)
from .data import DATASET

SETTINGS = record(
    Settings,
    target=TEXT,
    group=optional(TEXT),
    inputs=optional(TEXTS),
    components=COUNT,
    hidden=optional(COUNT),
    restarts=COUNT,
    folds=COUNT,
    seed=COUNT,
)


@dataclass(frozen=True)
class _Validation:
    prior: Model[Any] | None
    mean_curve: Floats | None
    split: Mask
    held_out: dict[str, HeldOut]
    skipped: dict[str, str]


@dataclass(frozen=True)
class _Training:
    """Its rows are not stored, since they follow from the data set and the settings."""

    dataset: Dataset | None  # None for the simulated campaign that ships
    asked: Settings
    data_print: str
    validation: _Validation | None
    models: dict[str, Model[Any]]

    @classmethod
    def of(cls, trained: Trained) -> "_Training":
        validation = None
        if found := trained.comparison:
            validation = _Validation(found.prior, found.mean_curve, found.split, found.held_out, found.skipped)
        return cls(trained.dataset, trained.asked, trained.training.data_print, validation, trained.models)

    def trained(self) -> Trained:
        dataset = self.dataset or simulated_campaign()
        training = prepare(dataset, self.asked)
        has_other_rows = self.validation is not None and len(self.validation.split) != len(training.target)
        if dataset.fingerprint != self.data_print or has_other_rows:
            raise MisfitError("it is not of these data")
        comparison = Comparison(training, **vars(self.validation)) if self.validation else None
        models = {kind: _with_standing(model, comparison) for kind, model in self.models.items()}
        return Trained(dataset, self.asked, training, comparison, models)


def _with_standing(model: Model[Any], comparison: Comparison | None) -> Model[Any]:
    """Version 1 stored no standing, but the comparison beside the model has it, unless its groups were others."""
    if model.standing or comparison is None or model.groups != comparison.training.group_count:
        return model
    return replace(model, standing=standing_in(comparison, model.kind))


_VALIDATION = record(
    _Validation,
    prior=optional(MODEL),
    mean_curve=optional(FLOATS),
    split=MASK,
    held_out=by_name(record(HeldOut, by_group=FLOATS, covered=MASK, phase=optional(FLOATS), by_row=FLOATS)),
    skipped=TEXTS_BY_NAME,
)
_TRAINING = record(
    _Training,
    dataset=optional(DATASET),
    asked=SETTINGS,
    data_print=TEXT,
    validation=optional(_VALIDATION),
    models=by_name(MODEL),
)

TRAINED = converted(_TRAINING, _Training.of, _Training.trained)
