"""Every kind of model on the same held-out groups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from ...arrays import Floats, Ints, Mask
from ...asphalt.micromechanics import DEPARTURES
from ...data.mixes import nominal_temperatures
from ...errors import InputError
from ...progress import Progress, unwatched
from ..model import Model
from ..predictors.kinds import KINDS, Aids, usual_kinds
from ..strays import stray_readings
from ..uncertainty import Basis, Uncertainty, fit_uncertainty
from . import metrics
from .adaptation import curve_of
from .training_set import TrainingSet
from .validation import FEWEST_GROUPS, Workload, group_folds, predict_held_out, row_split, rows_of


@dataclass(frozen=True)
class HeldOut:
    """One kind's predictions of rows that it had not seen, on the scale of the fit."""

    by_group: Floats  # every row, with its whole group held out
    covered: Mask  # by the 90% interval, itself calibrated without that row's fold
    phase: Floats | None
    by_row: Floats  # the rows of the paper's split


@dataclass(frozen=True)
class Comparison:
    training: TrainingSet
    prior: Model[Any] | None  # that the curve model was adapted from
    mean_curve: Floats | None
    split: Mask
    held_out: dict[str, HeldOut]
    skipped: dict[str, str]  # what the data lack, by kind

    def errors(self, kind: str) -> Floats:
        """Measured less predicted, for every row while its group was held out."""
        return self.training.target - self.held_out[kind].by_group

    @cached_property
    def strays(self) -> Mask:
        """The readings that set no interval and do not move the curve model. They still count in every score."""
        return stray_readings(self.training)

    def uncertainty(self, kind: str) -> Uncertainty:
        """Of a model of this kind, from its errors on all the held-out groups."""
        errors = _Errors(kind, self.training, self.mean_curve, self.prior, self.strays)
        return errors.uncertainty(self.errors(kind), np.arange(len(self.strays)))

    @cached_property
    def largest_error(self) -> float:
        """Of any kind. It is where every kind's error curve ends, so that their areas compare."""
        return max(float(np.abs(self.errors(kind)).max()) for kind in self.held_out) or 1.0

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row a kind, best first. A tie goes to the simpler."""
        ranked = sorted(self.held_out, key=lambda kind: metrics.rmse(self.errors(kind)))
        return pd.DataFrame([self._scores(kind) for kind in ranked], pd.Index(ranked, name="model"))

    @property
    def table(self) -> pd.DataFrame:
        """The scores, to write to a file."""
        table = self.scores.reset_index()
        return table.assign(simulated="true") if self.training.simulated else table

    @cached_property
    def row_split_scores(self) -> pd.DataFrame:
        """The scores on the paper's split of rows, which are optimistic."""
        measured = self.training.target[self.split]
        rows = [
            metrics.scores(measured, self.held_out[kind].by_row, self.training.logged) for kind in self.scores.index
        ]
        return pd.DataFrame(rows, self.scores.index)

    @property
    def usable(self) -> list[str]:
        """The kinds that can be kept as a model, best first."""
        return [kind for kind in self.scores.index if KINDS[kind].role != "yardstick"]

    @property
    def best(self) -> str:
        """The usable kind with the least error."""
        return self.usable[0]

    def breakdown(self, by: np.ndarray) -> tuple[pd.DataFrame, pd.DataFrame]:
        """RMSE and coverage in %, for each value of `by` down the rows and each kind across."""
        squares = pd.DataFrame({kind: self.errors(kind) ** 2 for kind in self.scores.index})
        covered = pd.DataFrame({kind: self.held_out[kind].covered for kind in self.scores.index})
        return squares.groupby(by).mean() ** 0.5, 100 * covered.groupby(by).mean()

    def nominal_temperatures(self) -> Floats:
        """Each row's test temperature, with those that differ only by drift as one."""
        return nominal_temperatures(self.training.cases["temperature_c"])

    def _scores(self, kind: str) -> dict[str, float]:
        held, training = self.held_out[kind], self.training
        scores = metrics.scores(training.target, held.by_group, training.logged)
        headline = {name: scores.pop(name) for name in ("rmse_log", "mape_pct")}
        row_errors = training.target[self.split] - held.by_row
        phase_errors = training.cases["phase_deg"] - (np.nan if held.phase is None else held.phase)
        phase_errors = phase_errors[np.isfinite(phase_errors)]
        scores["auc"] = metrics.auc(self.errors(kind), self.largest_error)
        scores["rmse_phase_deg"] = metrics.rmse(phase_errors) if len(phase_errors) else np.nan
        scores["row_split_rmse_log" if training.logged else "row_split_rmse"] = metrics.rmse(row_errors)
        return headline | {"coverage_pct": 100 * float(held.covered.mean())} | scores


def compare(
    training: TrainingSet,
    kinds: Sequence[str] | None = None,
    prior: Model[Any] | None = None,
    progress: Progress = unwatched,
    folds: list[Mask] | None = None,
) -> Comparison:
    """Predict each fold of whole groups, and the paper's row split, with each kind that the data allow."""
    if training.group_count < FEWEST_GROUPS:
        raise InputError(
            f"There are too few {training.group_word} to validate: {training.group_count}, and holding some out "
            f"takes at least {FEWEST_GROUPS}. Those with the same recipe or the same moduli count as one."
        )
    kinds = kinds or usual_kinds(training)
    lacking = {kind: KINDS[kind].lacks(training) for kind in kinds}
    tried = [kind for kind in kinds if not lacking[kind]]
    if not tried:
        raise InputError(f"{KINDS[kinds[0]].label} needs {lacking[kinds[0]]}.")
    folds = folds or group_folds(training)
    split = row_split(training)
    workload = Workload(progress)
    aids = Aids(curve_of(prior), workload.heartbeat)
    tasks = [
        (f"Validating {kind.label}", kind.effort, partial(predict_held_out, kind, training, held, aids))
        for kind in map(KINDS.__getitem__, tried)
        for held in (*folds, split)
    ]
    results = iter(workload.run(tasks))  # for each kind in turn: every fold, and then the row split

    mean_curve = training.readings().fit_pooled() if training.is_modulus_curve else None
    in_row_order = np.argsort(np.concatenate([rows_of(held) for held in folds]))
    strays = stray_readings(training)
    held_out = {}
    for kind in tried:
        workload.heartbeat()
        fitted, phases = zip(*(next(results) for _ in folds), strict=True)
        by_group = np.concatenate(fitted)[in_row_order]
        phase = None if phases[0] is None else np.concatenate(phases)[in_row_order]
        errors = _Errors(kind, training, mean_curve, prior, strays)
        covered = errors.covered(training.target - by_group, folds)
        held_out[kind] = HeldOut(by_group, covered, phase, next(results)[0])
    skipped = {kind: need for kind, need in lacking.items() if need}
    return Comparison(training, prior, mean_curve, split, held_out, skipped)


@dataclass(frozen=True)
class _Errors:
    """How one kind's errors are described."""

    kind: str
    training: TrainingSet
    mean_curve: Floats | None
    prior: Model[Any] | None
    strays: Mask

    def uncertainty(self, errors: Floats, rows: Ints) -> Uncertainty:
        rows = rows[~self.strays[rows]]
        basis = None if self.mean_curve is None else Basis(self.mean_curve, is_sigmoid=True)
        inherited = None
        if self.kind == "curve":
            start = curve_of(self.prior)
            basis = Basis(start.base if start else np.zeros(len(DEPARTURES)), is_sigmoid=False)
            inherited = self.prior.uncertainty if self.prior else None
        return fit_uncertainty(self.training.take(rows), errors[rows], basis, inherited)

    def covered(self, errors: Floats, folds: list[Mask]) -> Mask:
        """Whether each row is within the interval that the other folds' errors give."""
        covered = np.zeros(len(errors), dtype=bool)
        for held in folds:
            others = self.uncertainty(errors, rows_of(~held))
            reach = others.multiplier * others.deviations(self.training.cases.take(rows_of(held)))
            covered[held] = np.abs(errors[held]) <= reach
        return covered
