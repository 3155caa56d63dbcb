"""Fitting with rows held out. Everything that a model learns, its scaling and PCA included, stays inside the fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from ...arrays import Floats, Ints, Mask
from ...progress import Progress
from ..model import within_limits
from ..predictors.curve import Curve
from ..predictors.kinds import Aids, Kind
from .training_set import TrainingSet

FEWEST_GROUPS = 3
_ALL_SINGLY = 12  # up to this many groups, each is left out on its own

Result = TypeVar("Result")


def group_folds(training: TrainingSet) -> list[Mask]:
    """Which rows each fold holds out. Every row is held out once, with the rest of its group."""
    distinct, group = np.unique(training.groups, return_inverse=True)
    count = len(distinct) if len(distinct) <= _ALL_SINGLY else min(training.settings.folds, len(distinct))
    fold = np.random.default_rng(training.settings.seed).permutation(len(distinct))[group] % count
    return [fold == number for number in range(count)]


def row_split(training: TrainingSet) -> Mask:
    """The paper's test set: a random fifth of the rows."""
    count = len(training.target)
    return np.random.default_rng(training.settings.seed).permutation(count) < max(1, round(count / 5))


def rows_of(mask: Mask) -> Ints:
    """The numbers of the rows that a mask selects."""
    return np.flatnonzero(mask)


def predict_held_out(kind: Kind, training: TrainingSet, held: Mask, aids: Aids) -> tuple[Floats, Floats | None]:
    """The held rows' target, and their phase angle if the kind gives one, from a fit to the other rows."""
    predictor = kind.fit(training.take(rows_of(~held)), aids)
    cases = training.cases.take(rows_of(held))
    fitted = within_limits(predictor.predict(cases), training.settings.target, training.logged)
    return fitted, predictor.phase(cases) if isinstance(predictor, Curve) else None


@dataclass
class Workload:
    """Runs tasks on a few threads and reports on them. Results do not depend on how many."""

    progress: Progress
    _state: tuple[float, str] = field(default=(0.0, ""), init=False)

    def heartbeat(self) -> None:
        """Lets a caller cancel in the middle of a long task."""
        self.progress(*self._state)

    def run(self, tasks: Sequence[tuple[str, int, Callable[[], Result]]]) -> list[Result]:
        """Each task is (what it is, its effort, the work)."""
        from joblib import Parallel, cpu_count, delayed
        from threadpoolctl import threadpool_limits

        def begin(work: Callable[[], Result]) -> Result:
            self.heartbeat()
            return work()

        total = sum(effort for _, effort, _ in tasks)
        done = 0
        results = []
        pool: Any = Parallel(min(cpu_count(), 4), prefer="threads", return_as="generator")
        # On matrices this small, threads inside BLAS only get in each other's way.
        with threadpool_limits(1):
            in_order = pool(delayed(begin)(work) for _, _, work in tasks)
            for (step, effort, _), result in zip(tasks, in_order, strict=True):
                done += effort
                self._state = (done / total, step)
                results.append(result)
        self.heartbeat()
        return results
