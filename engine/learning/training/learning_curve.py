"""What more mixes would bring: the curve model's held-out error against the number it is trained on."""

from functools import partial

import numpy as np
import pandas as pd

from ...progress import Progress, unwatched
from ..predictors.kinds import KINDS, Aids
from .adaptation import curve_of, reference_error
from .comparison import Comparison
from .metrics import rmse
from .validation import Workload, group_folds, predict_held_out, rows_of


def learning_curve(comparison: Comparison, progress: Progress = unwatched) -> pd.Series:
    """RMSE by the number of training mixes. Each fold's held-out mixes stay the same as its training set grows."""
    training, folds, prior = comparison.training, group_folds(comparison.training), curve_of(comparison.prior)
    rng = np.random.default_rng(training.settings.seed)
    pools = [rng.permutation(np.unique(training.groups[~held])) for held in folds]
    largest = min(map(len, pools))
    sizes = np.unique(np.geomspace(1 if prior else 2, largest, 6).round().astype(int))

    def errors(size: int) -> np.ndarray:
        parts = []
        for held, pool in zip(folds, pools, strict=True):
            rows = rows_of(held | np.isin(training.groups, pool[:size]))
            fitted, _ = predict_held_out(KINDS["curve"], training.take(rows), held[rows], Aids(prior))
            parts.append(training.target[held] - fitted)
        return np.concatenate(parts)

    results = Workload(progress).run([("Drawing the learning curve", 1, partial(errors, size)) for size in sizes])
    curve = pd.Series([rmse(each) for each in results], sizes)
    if prior and comparison.prior and (untrained := reference_error(training, comparison.prior)):
        curve[0] = untrained
    return curve.sort_index()


def doubling_gain(curve: pd.Series) -> float:
    """The share by which twice the mixes would cut the error, if its square goes on falling as a + b / mixes."""
    known = curve[curve.index > 0]
    if len(known) < 3:
        return np.nan
    most = known.index.max()
    slope, floor = np.polyfit(
        1 / known.index.to_numpy(float), known.to_numpy() ** 2, 1, w=np.sqrt(known.index.to_numpy())
    )
    floor, slope = max(floor, 0.0), max(slope, 0.0)
    return float(1 - np.sqrt((floor + slope / (2 * most)) / (floor + slope / most)))
