"""Three optimisers on one objective: a free gradation, within every limit, whose modulus is a target's to 1e-6."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.design.brief import Brief, make_brief
from engine.design.search.goals import design
from engine.design.search.space import DesignSpace
from engine.learning.model import Model
from engine.methods import mvmo
from engine.methods.newton import onto_aims

from .timing import Row, compared, seconds

SEEDS, _ERROR, _PATIENCE_S = 30, 1e-6, 10
_CLOSE = 2e-3  # of the target: where each optimiser hands over to Newton's method


class _Objective:
    def __init__(self, space: DesignSpace, target_mpa: float) -> None:
        self.space, self.target_mpa, self.best, self.start = space, target_mpa, np.inf, time.perf_counter()
        self.attempts_best = np.inf
        self.best_point = space.low

    def parts(self, points: Floats) -> tuple[Floats, Floats]:
        appraisal = self.space.appraise(points, np.zeros(len(points), np.intp))
        error = 10 ** appraisal.log_mpa[:, 0] / self.target_mpa - 1
        misses = np.where(appraisal.violation <= 0, np.abs(error), np.inf)
        self.best = min(self.best, misses.min())
        if misses.min() < self.attempts_best:
            self.attempts_best = misses.min()
            self.best_point = points[misses.argmin()]
        return error, appraisal.violation

    def penalised(self, unit_points: Floats) -> Floats:
        error, violation = self.parts(self.space.low + unit_points * (self.space.high - self.space.low))
        return np.abs(error) + 10 * violation

    @property
    def is_close(self) -> bool:
        return self.attempts_best <= _CLOSE or self.is_over

    @property
    def is_over(self) -> bool:
        return self.best <= _ERROR or time.perf_counter() > self.start + _PATIENCE_S


def _finish(objective: _Objective, point: Floats) -> None:
    """Newton's steps onto the target, which every optimiser is given."""

    def misses(points: Floats) -> tuple[Floats, Floats]:
        error, violation = objective.parts(points[0])
        return error[None, :, None], violation[None]

    onto_aims(misses, point[None], objective.space.low, objective.space.high)


def _mvmo(objective: _Objective, seed: int) -> None:
    """As the product hits a target: MVMO until it is close, and then Newton steps."""

    def sizes(points: Floats) -> tuple[Floats, Floats]:
        error, violation = objective.parts(points[0])
        return np.abs(error)[None], violation[None]

    found = mvmo.minimise(sizes, objective.space.low, objective.space.high, 1, 140, seed=seed, good_enough=_CLOSE)
    _finish(objective, found.points[0])


def _evolution(objective: _Objective, seed: int) -> None:
    from scipy.optimize import differential_evolution

    differential_evolution(
        lambda points: objective.penalised(points.T), [(0, 1)] * len(objective.space.low), vectorized=True,
        updating="deferred", polish=False, tol=0, maxiter=10**6, rng=seed,
        callback=lambda intermediate_result: objective.is_close,
    )  # fmt: skip
    _finish(objective, objective.best_point)


def _cma(objective: _Objective, seed: int) -> None:
    import cma

    options = {"bounds": [0, 1], "seed": seed + 1, "verbose": -9, "tolfun": 0, "tolx": 0}
    strategy = cma.CMAEvolutionStrategy([0.5] * len(objective.space.low), 0.3, options)
    while not objective.is_close and not strategy.stop():
        points = strategy.ask()
        strategy.tell(points, objective.penalised(np.array(points)).tolist())
    _finish(objective, objective.best_point)


def _seconds_to_hit(optimiser: Callable[[_Objective, int], None], objective: _Objective, seed: int) -> float:
    """An optimiser that stops short starts again."""
    attempt = 0
    while not objective.is_over:
        objective.attempts_best = np.inf
        optimiser(objective, seed + 1000 * attempt)
        attempt += 1
    return time.perf_counter() - objective.start


def _whole_search(size: str, brief: Brief, model: Model[Any], targets_mpa: Floats) -> Row:
    """The workbench also finds the reachable range, keeps its designs apart and checks them. SciPy does not."""
    space = DesignSpace(brief, model)
    ours = []
    theirs = []
    for seed, target in enumerate(targets_mpa):
        aimed = brief.changed(goal="target", designs=5, targets=[dict(brief.targets[0]) | {"e_star_mpa": target}])
        ours.append(seconds(partial(design, aimed, model)))
        theirs.append(sum(_seconds_to_hit(_evolution, _Objective(space, target), 5 * seed + run) for run in range(5)))
    return compared("Five designs, as the workbench finds them", size, "SciPy's evolution", ours, theirs)


def inverse_design(size: str, model: Model[Any]) -> Iterator[Row]:
    """Each seed has its own target, within the reachable range."""
    load = {"temperature_c": 21.1, "frequency_hz": 10}
    brief = make_brief({"nmas_mm": 12.5, "esals_million": 5, "goal": "stiffest", "designs": 1, "targets": [load]})
    space, (least, most) = DesignSpace(brief, model), design(brief, model).reachable[:, 0]
    optimisers: dict[str, Callable[[_Objective, int], None]] = {
        "": _mvmo,
        "SciPy's evolution": _evolution,
        "pycma": _cma,
    }
    times, failures = np.zeros((len(optimisers), SEEDS + 1)), np.zeros((len(optimisers), SEEDS + 1))
    for seed in range(SEEDS + 1):  # the first pays for imports, and is not counted
        target = least + (most - least) * np.random.default_rng(seed).uniform(0.1, 0.9)
        for number, optimiser in enumerate(optimisers.values()):
            objective = _Objective(space, target)
            times[number, seed] = _seconds_to_hit(optimiser, objective, seed)
            failures[number, seed] = objective.best > _ERROR
    faster, failed = 1 + int(np.median(times[1:], axis=1).argmin()), failures[:, 1:].sum(axis=1)
    peer = f"{list(optimisers)[faster]}, the faster; {failed[faster]:g} failures to our {failed[0]:g}"
    yield compared("Inverse design to 1e-6", size, peer, times[0, 1:].tolist(), times[faster, 1:].tolist())
    yield _whole_search(size, brief, model, np.linspace(least, most, 5)[1:-1])
