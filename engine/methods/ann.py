"""The ANN of Khasawneh and Al-Oqaily (2020, doi:10.3923/jas.2020.1.13): min-max scaled, trained by quasi-Newton."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from .network import Layers, Scaling, forward, jacobian

PARTS = ("Training", "Selection", "Testing")
_SELECTION = PARTS.index("Selection")
_DECAY = 1e-4  # the penalty on the sum of squared weights
_PATIENCE = 60  # iterations without a better selection loss


@dataclass(frozen=True)
class SplitNetwork(Layers):
    """A network, with how its training went on each part of the rows."""

    losses: Floats  # (iterations, 3): each part's normalised squared error
    kept: int  # the iteration with the least selection loss


def split(groups: Ints, seed: int) -> Ints:
    """Each row's part: 65% of the groups train, 20% choose where to stop, and 15% test."""
    distinct, group = np.unique(groups, return_inverse=True)
    if len(distinct) < 3:
        distinct = group = np.arange(len(groups))
    count = len(distinct)
    testing = max(1, round(0.15 * count))
    selection = max(1, round(0.2 * count))
    places = np.random.default_rng(seed).permutation(count)[group]
    first_selection = max(count - testing - selection, 1)
    first_testing = max(count - testing, 2)
    return np.digitize(places, [first_selection, first_testing])


def fit_split_network(
    inputs: Floats, target: Floats, part: Ints, hidden: int = 5, restarts: int = 3, seed: int = 0,
    on_step: Callable[[], None] = lambda: None,
) -> SplitNetwork:  # fmt: skip
    """Train on (rows, inputs), and keep the weights that do best on the selection part.

    `part` is each row's, as `split` gives it. `on_step` is called every iteration, and may raise to cancel.
    """
    from scipy.optimize import minimize

    trains = part == 0
    middle = (target[trains].max() + target[trains].min()) / 2
    scaling = Scaling.of(inputs[trains], middle, np.ptp(target[trains]) / 2)
    scaled_inputs, scaled_target = scaling.scaled(inputs, target)
    training_inputs = scaled_inputs[:, trains]
    variance = scaled_target[trains].var() or 1.0
    # Over these, each part's sum of squares is its normalised squared error.
    divisors = np.maximum(np.bincount(part, minlength=len(PARTS)), 1) * variance

    def loss_and_slope(weights: Floats) -> tuple[float, Floats]:
        output, activations = forward(weights, training_inputs)
        errors = output - scaled_target[trains]
        loss = errors @ errors / divisors[0] + _DECAY * weights @ weights
        half_slope = jacobian(weights, training_inputs, activations) @ errors / divisors[0] + _DECAY * weights
        return loss, 2 * half_slope

    def trained(start: Floats) -> SplitNetwork:
        losses: list[Floats] = []
        best_iteration = 0
        best_weights = start

        def record(weights: Floats) -> None:
            nonlocal best_iteration, best_weights
            on_step()
            errors = forward(weights, scaled_inputs)[0] - scaled_target
            losses.append(np.bincount(part, errors**2, len(PARTS)) / divisors)
            if losses[-1][_SELECTION] <= losses[best_iteration][_SELECTION]:
                best_iteration = len(losses) - 1
                best_weights = weights.copy()
            if len(losses) > best_iteration + _PATIENCE:
                raise StopIteration

        record(start)
        options = {"maxiter": 400, "maxcor": 20}
        minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", callback=record, options=options)
        return SplitNetwork(**scaling.layers(best_weights), losses=np.array(losses), kept=best_iteration)

    networks = [trained(start) for start in scaling.starts(hidden, restarts, seed)]
    return min(networks, key=lambda network: network.losses[network.kept, _SELECTION])
