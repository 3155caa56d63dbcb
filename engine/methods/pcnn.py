"""A tanh network with one hidden layer, trained by Levenberg-Marquardt with Bayesian regularisation.

The network is equation 9 of Ghasemi et al. (2019). Training minimises beta * sum(error^2) + alpha * sum(weight^2), and
after each step re-estimates alpha and beta from MacKay's evidence under the Gauss-Newton Hessian.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .network import Layers, Scaling, forward, jacobian

_TRIAL_ITERATIONS = 20  # every restart runs this far; only the one with the best evidence goes on
_PATIENCE = 10


@dataclass(frozen=True)
class Network(Layers):
    effective_parameters: float
    noise: float  # the residual deviation that the evidence implies
    iterations: int
    converged: bool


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
    scaling = Scaling.of(inputs, target.mean(), target.std())
    scaled = scaling.scaled(inputs, target)
    trials = [_Training(*scaled, start) for start in scaling.starts(hidden, restarts, seed)]
    for trial in trials:
        trial.run(min(_TRIAL_ITERATIONS, max_iterations), on_step)
    best = max(trials, key=lambda trial: trial.evidence)
    best.run(max_iterations, on_step)
    return Network(
        **scaling.layers(best.weights),
        effective_parameters=best.effective,
        noise=float(scaling.spread / np.sqrt(best.beta)),
        iterations=len(best.history),
        converged=bool(best.converged),
    )
