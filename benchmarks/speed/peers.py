"""The engine beside its peers, at equal quality of result."""

import contextlib
import io
import time
import warnings
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesRegressor
from sklearn.neural_network import MLPRegressor

from engine.arrays import Floats
from engine.data.dataset import Dataset
from engine.learning.files.model_file import shipped_model
from engine.learning.predictors.components import Components
from engine.learning.predictors.kinds import KINDS, Aids
from engine.learning.training.metrics import rmse
from engine.learning.training.settings import Settings
from engine.learning.training.training_set import TrainingSet, prepare
from engine.learning.training.validation import group_folds, predict_held_out
from engine.methods.mvee import enclose, first_support
from engine.methods.pcnn import fit_network
from engine.output.spreadsheets import csv_bytes
from engine.reading.files import read_files

from .sizes import simulated
from .timing import Row, compared, in_turn, seconds

_SAME_VOLUME = 1e-4
_PATIENCE_S = 20  # a peer that has not arrived by then is stopped, and its speed-up is a lower bound


def _scores(training: TrainingSet) -> Floats:
    values = training.inputs.matrix(training.cases)
    return Components.fit(training.inputs, values, 5).scores(values)


def _seconds_to(error: float, fit: Callable[[int], Any], inputs: Floats, target: Floats) -> float:
    """The time of one uninterrupted fit with the fewest iterations that reach the error, found by bisection."""

    def arrives(iterations: int) -> bool:
        return rmse(fit(iterations).predict(inputs) - target) <= error

    enough = next((2**power for power in range(2, 13) if arrives(2**power)), 2**12)
    fewest = enough // 2 + bisect_left(range(enough // 2, enough), True, key=arrives)
    return min(seconds(partial(fit, fewest)) for _ in range(3))


def _mlp(inputs: Floats, target: Floats, seed: int, iterations: int) -> Any:
    options = {"activation": "tanh", "solver": "lbfgs", "max_iter": iterations, "max_fun": 10**6, "tol": 0}
    return MLPRegressor(hidden_layer_sizes=(10,), random_state=seed, **options).fit(inputs, target)


def _pyrenn_seconds(inputs: Floats, target: Floats, error: float, seed: int) -> float:
    import pyrenn

    np.random.seed(seed)  # noqa: NPY002 - pyrenn draws from the global generator
    network, start = pyrenn.CreateNN([inputs.shape[1], 10, 1]), time.perf_counter()
    stop = len(target) * (error / np.abs(target).max()) ** 2  # in its own scaling
    budget = int(np.clip(_PATIENCE_S / (1.5e-4 * len(target)), 5, 300))
    with contextlib.redirect_stdout(io.StringIO()):
        pyrenn.train_LM(inputs.T, target, network, k_max=budget, E_stop=stop)
    return time.perf_counter() - start


def pcnn(size: str, dataset: Dataset) -> Iterator[Row]:
    """One restart each, until the training error is within 2% of what ours ends on. A peer may be stopped short."""
    training = prepare(dataset, Settings())
    inputs, target = _scores(training), (training.target - training.target.mean()) / training.target.std()
    inputs, ours, mlp, levenberg = inputs / inputs.std(axis=0), [], [], []
    for seed in range(5):
        fit = partial(fit_network, inputs, target, 10, 1, seed)
        error = 1.02 * rmse(fit().predict(inputs) - target)
        ours.append(_seconds_to(error, fit, inputs, target))
        # Ours takes its slopes in single precision, so the peer may too, where that is quicker.
        precisions = [partial(_mlp, inputs.astype(kind), target.astype(kind), seed) for kind in (float, np.float32)]
        mlp.append(min(_seconds_to(error, each, inputs, target) for each in precisions))
        levenberg.append(_pyrenn_seconds(inputs, target, error, seed))
    yield compared("PCNN training", size, "scikit-learn MLP", ours, mlp)
    yield compared("PCNN training", size, "pyrenn", ours, levenberg)


def _clarabel(points: Floats, log_volume: float) -> None:
    """With the help that ours has: it starts from the same few points, and adds the farthest until none is outside."""
    import cvxpy

    dimensions = points.shape[1]
    working = np.unique(first_support(points))
    while True:
        shape = cvxpy.Variable((dimensions, dimensions), PSD=True)
        shift = cvxpy.Variable((1, dimensions))
        inside = cvxpy.norm(points[working] @ shape + np.ones((len(working), 1)) @ shift, axis=1) <= 1
        best = cvxpy.Problem(cvxpy.Maximize(cvxpy.log_det(shape)), [inside]).solve(solver="CLARABEL")
        distances = np.linalg.norm(points @ np.asarray(shape.value) + shift.value, axis=1)
        if distances.max() <= 1 + _SAME_VOLUME / dimensions:
            break
        working = np.union1d(working, np.argsort(distances)[-8 * (dimensions + 1) :])
    assert abs(best + log_volume) < 2 * _SAME_VOLUME, "the volumes differ"


def ellipsoid(size: str, dataset: Dataset) -> Iterator[Row]:
    points = np.unique(_scores(prepare(dataset, Settings())), axis=0)
    points /= points.std(axis=0)  # which the solver needs
    log_volume = np.linalg.slogdet(enclose(points).axes)[1]
    times = in_turn(partial(enclose, points), partial(_clarabel, points, log_volume))
    yield compared("Ellipsoid", size, "CVXPY with Clarabel", *times)


def cross_validation(size: str, dataset: Dataset) -> Iterator[Row]:
    """Both on one core. docs/accuracy.md has their errors."""
    training = prepare(dataset, Settings())
    folds = group_folds(training)

    def validate(kind: str) -> list[Any]:
        return [predict_held_out(KINDS[kind], training, held, Aids()) for held in folds]

    times = in_turn(partial(validate, "curve"), partial(validate, "extra-trees"))
    yield compared("Cross-validating the curve model", size, "ExtraTrees", *times)


def prediction(size: str, dataset: Dataset) -> Iterator[Row]:
    """Ours works out the binder and gives intervals and the region too. The forest gets its inputs ready-made."""
    training, model = prepare(dataset, Settings()), shipped_model()
    inputs = model.predictor.inputs
    forest = ExtraTreesRegressor(100, random_state=0).fit(inputs.matrix(training.cases), training.target)
    cases = read_files([("many.csv", csv_bytes(simulated(100_000, 4200)))]).cases
    ready = inputs.matrix(cases)
    times = in_turn(lambda: model.predict(type(cases)(cases.mix, cases.columns)), lambda: forest.predict(ready))
    yield compared("Predicting 100,000 rows", size, "ExtraTrees", *times)


def reading() -> Iterator[Row]:
    content = csv_bytes(simulated(100_000, 4200))
    with warnings.catch_warnings(action="ignore"):
        times = in_turn(lambda: read_files([("many.csv", content)]), lambda: pd.read_csv(io.BytesIO(content)))
    yield compared("Reading and screening", "100,000 rows", "pandas.read_csv", *times)
