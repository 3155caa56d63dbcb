"""The ANN of Khasawneh and Al-Oqaily (2020, doi:10.3923/jas.2020.1.13): min-max scaled, trained by quasi-Newton."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Ints
from .network import Layers, Scaling, forward, jacobian

PARTS = ("Training", "Selection", "Testing")
_DECAY = 1e-4
_PATIENCE = 60  # iterations without a better selection loss


@dataclass(frozen=True)
class SplitNetwork(Layers):
    losses: Floats  # (iterations, 3): each part's normalised squared error
    kept: int  # the iteration with the least selection loss


def split(groups: Ints, seed: int) -> Ints:
    """Each row's part: 65% of the groups train, 20% choose where to stop, and 15% test."""
    distinct, group = np.unique(groups, return_inverse=True)
    if len(distinct) < 3:
        distinct = group = np.arange(len(groups))
    count = len(distinct)
    testing, selection = (max(1, round(share * count)) for share in (0.15, 0.2))
    places = np.random.default_rng(seed).permutation(count)[group]
    return np.digitize(places, [max(count - testing - selection, 1), max(count - testing, 2)])


def fit_split_network(
    inputs: Floats, target: Floats, part: Ints, hidden: int = 5, restarts: int = 3, seed: int = 0,
    on_step: Callable[[], None] = lambda: None,
) -> SplitNetwork:  # fmt: skip
    from scipy.optimize import minimize

    trains = part == 0
    scaling = Scaling.of(inputs[trains], (target[trains].max() + target[trains].min()) / 2, np.ptp(target[trains]) / 2)
    every, wanted = scaling.scaled(inputs, target)
    own, variance = every[:, trains], wanted[trains].var() or 1.0
    sizes = np.maximum(np.bincount(part, minlength=3), 1) * variance

    def loss(weights: Floats) -> tuple[float, Floats]:
        output, activations = forward(weights, own)
        errors = output - wanted[trains]
        slope = jacobian(weights, own, activations) @ errors / sizes[0] + _DECAY * weights
        return errors @ errors / sizes[0] + _DECAY * weights @ weights, 2 * slope

    def trained(start: Floats) -> SplitNetwork:
        history: list[Floats] = []
        best: list[Any] = [0, start]

        def record(weights: Floats) -> None:
            on_step()
            history.append(np.bincount(part, (forward(weights, every)[0] - wanted) ** 2, 3) / sizes)
            if history[-1][1] <= history[best[0]][1]:
                best[:] = len(history) - 1, weights.copy()
            if len(history) > best[0] + _PATIENCE:
                raise StopIteration

        record(start)
        minimize(loss, start, jac=True, method="L-BFGS-B", callback=record, options={"maxiter": 400, "maxcor": 20})
        return SplitNetwork(**scaling.layers(best[1]), losses=np.array(history), kept=best[0])

    return min(map(trained, scaling.starts(hidden, restarts, seed)), key=lambda each: each.losses[each.kept, 1])
