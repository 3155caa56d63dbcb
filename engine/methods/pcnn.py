"""A tanh network with one hidden layer, trained by Levenberg-Marquardt with Bayesian regularisation.

The network is equation 9 of Ghasemi et al. (2019). Training minimises beta * sum(error^2) + alpha * sum(weight^2), and
after each step re-estimates alpha and beta from MacKay's evidence under the Gauss-Newton Hessian.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats

_TRIAL_ITERATIONS = 20  # every restart runs this far; only the one with the best evidence goes on
_PATIENCE = 10


@dataclass(frozen=True)
class Network:
    """output = output_bias + tanh(inputs @ hidden_weights + hidden_biases) @ output_weights, with no scaling left."""

    hidden_weights: Floats  # (inputs, hidden)
    hidden_biases: Floats
    output_weights: Floats
    output_bias: float
    effective_parameters: float
    noise: float  # the residual deviation that the evidence implies
    iterations: int
    converged: bool

    @property
    def parameters(self) -> int:
        return self.hidden_weights.size + 2 * self.hidden_biases.size + 1

    def predict(self, inputs: Floats) -> Floats:
        return np.tanh(inputs @ self.hidden_weights + self.hidden_biases) @ self.output_weights + self.output_bias


def forward(weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    """Output and hidden activations. `inputs` is (inputs + 1, rows), with ones in its last row for the biases."""
    hidden = (len(weights) - 1) // (len(inputs) + 1)
    activations = np.tanh(weights[: -hidden - 1].reshape(hidden, -1) @ inputs)
    return weights[-hidden - 1 : -1] @ activations + weights[-1], activations


def jacobian(weights: Floats, inputs: Floats, activations: Floats) -> Floats:
    """d output / d weights, as (weights, rows)."""
    hidden, rows = activations.shape
    slopes = (1 - activations**2) * weights[-hidden - 1 : -1, None]
    result = np.empty((len(weights), rows))
    np.multiply(slopes[:, None], inputs, out=result[: -hidden - 1].reshape(hidden, -1, rows))
    result[-hidden - 1 : -1] = activations
    result[-1] = 1
    return result


class _Training:
    """One restart, which can be paused and resumed."""

    def __init__(self, inputs: Floats, target: Floats, weights: Floats) -> None:
        self.inputs, self.target, self.weights = inputs, target, weights
        output, self.activations = forward(weights, inputs)
        self.errors = target - output
        self.alpha, self.beta, self.damping = 0.01, 1.0, 1.0
        self.effective = float(len(weights))
        self.evidence = -np.inf
        self.history: list[float] = []
        self.converged = False

    def run(self, until: int, on_step: Callable[[], None]) -> None:
        while len(self.history) < until and not self.converged:
            on_step()
            slopes = jacobian(self.weights, self.inputs, self.activations)
            # One eigendecomposition serves every trial damping, the effective count and the evidence.
            curvatures, axes = np.linalg.eigh(slopes @ slopes.T)
            curvatures = np.maximum(curvatures, 0)
            self._update_evidence(curvatures)
            moved = self._step(curvatures, axes, slopes @ self.errors)
            self.history.append(self.evidence)
            recent = self.history[-_PATIENCE:]
            self.converged = not moved or (len(recent) == _PATIENCE and np.ptp(recent) < 1e-3 * len(self.target))

    def _update_evidence(self, curvatures: Floats) -> None:
        rows = len(self.target)
        misfit = max(float(self.errors @ self.errors), 1e-14 * rows)
        size = max(float(self.weights @ self.weights), 1e-12)
        self.effective = float((self.beta * curvatures / (self.beta * curvatures + self.alpha)).sum())
        # The estimates hold near a minimum. Made from random weights, they would shrink the network to a constant.
        if len(self.history) >= 5:
            self.alpha = max(self.effective, 1e-3) / size
            self.beta = max(rows - self.effective, 1.0) / misfit
        complexity = np.log1p(self.beta * curvatures / self.alpha).sum()
        self.evidence = 0.5 * (rows * np.log(self.beta) - self.beta * misfit - self.alpha * size - complexity)

    def _step(self, curvatures: Floats, axes: Floats, pull: Floats) -> bool:
        decay = self.alpha / self.beta
        gradient = axes.T @ (pull - decay * self.weights)
        cost = self.errors @ self.errors + decay * self.weights @ self.weights
        while self.damping < 1e10:
            weights = self.weights + axes @ (gradient / (curvatures + decay + self.damping))
            output, activations = forward(weights, self.inputs)
            errors = self.target - output
            if errors @ errors + decay * weights @ weights < cost:
                self.weights, self.errors, self.activations = weights, errors, activations
                self.damping = max(self.damping / 3, 1e-12)
                return True
            self.damping *= 4
        return False


def fit_network(
    inputs: Floats,
    target: Floats,
    hidden: int = 10,
    restarts: int = 3,
    seed: int = 0,
    max_iterations: int = 300,
    on_step: Callable[[], None] = lambda: None,
) -> Network:
    """Train on (rows, inputs). `on_step` is called every iteration, and may raise to cancel."""
    middle, reach = (inputs.max(axis=0) + inputs.min(axis=0)) / 2, np.ptp(inputs, axis=0) / 2
    reach = np.where(reach > 0, reach, 1.0)
    level, spread = target.mean(), target.std() or 1.0
    scaled = np.vstack([((inputs - middle) / reach).T, np.ones(len(inputs))])
    starts = np.random.default_rng(seed).normal(0, 0.5, (restarts, hidden * (len(scaled) + 1) + 1))
    trials = [_Training(scaled, (target - level) / spread, start) for start in starts]
    for trial in trials:
        trial.run(min(_TRIAL_ITERATIONS, max_iterations), on_step)
    best = max(trials, key=lambda trial: trial.evidence)
    best.run(max_iterations, on_step)

    first_layer = best.weights[: -hidden - 1].reshape(hidden, -1).T
    hidden_weights = first_layer[:-1] / reach[:, None]
    return Network(
        hidden_weights=hidden_weights,
        hidden_biases=first_layer[-1] - middle @ hidden_weights,
        output_weights=best.weights[-hidden - 1 : -1] * spread,
        output_bias=float(best.weights[-1] * spread + level),
        effective_parameters=best.effective,
        noise=float(spread / np.sqrt(best.beta)),
        iterations=len(best.history),
        converged=bool(best.converged),
    )
