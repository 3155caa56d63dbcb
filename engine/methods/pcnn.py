"""A tanh network with one hidden layer, trained by Levenberg-Marquardt with Bayesian regularisation.

The network is equation 9 of Ghasemi et al. (2019). Training minimises beta * sum(error^2) + alpha * sum(weight^2), and
every few steps re-estimates alpha and beta from MacKay's evidence under the Gauss-Newton Hessian.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .network import Layers, Scaling, forward, jacobian

_TRIAL_ITERATIONS = 20  # every restart runs this far; only the one with the best evidence goes on
_PATIENCE = 10
_EVIDENCE_EVERY = 3  # iterations. Its eigenvalues cost more than a step does.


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
        # Single precision halves the cost of the Jacobian. Whether a step is taken is still decided in double.
        inputs = self.inputs.astype(np.float32)
        while len(self.history) < until and not self.converged:
            on_step()
            slopes = jacobian(self.weights.astype(np.float32), inputs, self.activations.astype(np.float32))
            gram = (slopes @ slopes.T).astype(float)
            if len(self.history) % _EVIDENCE_EVERY == _EVIDENCE_EVERY - 1:
                self._update_evidence(gram)
            moved = self._step(gram, slopes @ self.errors.astype(np.float32))
            self.history.append(self.evidence)
            recent = self.history[-_PATIENCE:]
            self.converged = not moved or (
                len(recent) == _PATIENCE and max(recent) - min(recent) < 1e-3 * len(self.target)
            )

    def _update_evidence(self, gram: Floats) -> None:
        rows, curvatures = len(self.target), np.maximum(np.linalg.eigvalsh(gram), 0)
        misfit = max(float(self.errors @ self.errors), 1e-14 * rows)
        size = max(float(self.weights @ self.weights), 1e-12)
        self.effective = float((self.beta * curvatures / (self.beta * curvatures + self.alpha)).sum())
        # The estimates hold near a minimum. Made from random weights, they would shrink the network to a constant.
        if len(self.history) >= 5:
            self.alpha = max(self.effective, 1e-3) / size
            self.beta = max(rows - self.effective, 1.0) / misfit
        complexity = np.log1p(self.beta * curvatures / self.alpha).sum()
        self.evidence = float(0.5 * (rows * np.log(self.beta) - self.beta * misfit - self.alpha * size - complexity))

    def _step(self, gram: Floats, pull: Floats) -> bool:
        from scipy.linalg.lapack import dposv

        decay, identity = self.alpha / self.beta, np.eye(len(gram))
        cost = self.errors @ self.errors + decay * self.weights @ self.weights
        while self.damping < 1e10:
            _, step, failed = dposv(gram + (decay + self.damping) * identity, pull - decay * self.weights)
            weights = self.weights + step
            output, activations = forward(weights, self.inputs)
            errors = self.target - output
            if not failed and errors @ errors + decay * weights @ weights < cost:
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
