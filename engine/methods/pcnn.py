"""A tanh network with one hidden layer, trained by Levenberg-Marquardt with Bayesian regularisation.

The network is equation 9 of Ghasemi et al. (2019). Training minimises beta * sum(error^2) + alpha * sum(weight^2), and
every few steps re-estimates alpha and beta from the evidence (MacKay 1992), with the Gauss-Newton Hessian in place of
the true one (Foresee and Hagan 1997). J is the Jacobian of the output with respect to the weights.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .network import Layers, Scaling, forward, jacobian

_TRIAL_ITERATIONS = 20  # every restart runs this far; only the one with the best evidence goes on
_PATIENCE = 10  # iterations for which the evidence must hold steady
_STEADY_EVIDENCE = 1e-3  # the change in log evidence, for each row, that counts as none
_WARM_UP = 5  # iterations before alpha and beta are first re-estimated
_EVIDENCE_EVERY = 3  # iterations. Its eigenvalues cost more than a step does.


@dataclass(frozen=True)
class Network(Layers):
    """A trained network, with how its training went."""

    effective_parameters: float  # MacKay's gamma: how many of the weights the data determine
    noise: float  # the residual deviation that the evidence implies
    iterations: int
    converged: bool


class _Training:
    """One restart, which can be paused and resumed."""

    def __init__(self, inputs: Floats, target: Floats, weights: Floats) -> None:
        self.inputs = inputs
        self.target = target
        self.weights = weights
        output, self.activations = forward(weights, inputs)
        self.errors = target - output
        self.alpha = 0.01  # 1 / the weights' variance
        self.beta = 1.0  # 1 / the noise's variance
        self.damping = 1.0
        self.effective = float(len(weights))
        self.evidence = -np.inf
        self.history: list[float] = []  # the log evidence after each iteration
        self.converged = False

    def run(self, until: int, on_step: Callable[[], None]) -> None:
        """Train until converged, or until `until` iterations have been made in all."""
        # Single precision halves the cost of the Jacobian. Whether a step is taken is still decided in double.
        inputs = self.inputs.astype(np.float32)
        while len(self.history) < until and not self.converged:
            on_step()
            slopes = jacobian(self.weights.astype(np.float32), inputs, self.activations.astype(np.float32))
            gram = (slopes @ slopes.T).astype(float)  # J'J
            if len(self.history) % _EVIDENCE_EVERY == _EVIDENCE_EVERY - 1:
                self._update_evidence(gram)
            moved = self._step(gram, slopes @ self.errors.astype(np.float32))
            self.history.append(self.evidence)
            self.converged = not moved or self._evidence_is_steady()

    def _evidence_is_steady(self) -> bool:
        recent = self.history[-_PATIENCE:]
        return len(recent) == _PATIENCE and max(recent) - min(recent) < _STEADY_EVIDENCE * len(self.target)

    def _update_evidence(self, gram: Floats) -> None:
        """Re-estimate alpha and beta, and the log evidence by which restarts are compared."""
        rows = len(self.target)
        curvatures = np.maximum(np.linalg.eigvalsh(gram), 0)
        # The floors keep alpha and beta finite when the fit is perfect or the weights vanish.
        misfit = max(float(self.errors @ self.errors), 1e-14 * rows)
        size = max(float(self.weights @ self.weights), 1e-12)
        self.effective = float((self.beta * curvatures / (self.beta * curvatures + self.alpha)).sum())
        # The estimates hold near a minimum. Made from random weights, they would shrink the network to a constant.
        if len(self.history) >= _WARM_UP:
            self.alpha = max(self.effective, 1e-3) / size
            self.beta = max(rows - self.effective, 1.0) / misfit
        complexity = np.log1p(self.beta * curvatures / self.alpha).sum()
        self.evidence = float(0.5 * (rows * np.log(self.beta) - self.beta * misfit - self.alpha * size - complexity))

    def _step(self, gram: Floats, pull: Floats) -> bool:
        """Raise the damping until a step lowers the cost, and take it. False if none does. `pull` is J' errors."""
        from scipy.linalg.lapack import dposv

        decay = self.alpha / self.beta
        identity = np.eye(len(gram))
        cost = self.errors @ self.errors + decay * self.weights @ self.weights
        while self.damping < 1e10:
            # LAPACK's Cholesky solver, which reports a failure and does not raise
            _, step, failed = dposv(gram + (decay + self.damping) * identity, pull - decay * self.weights)
            weights = self.weights + step
            output, activations = forward(weights, self.inputs)
            errors = self.target - output
            if not failed and errors @ errors + decay * weights @ weights < cost:
                self.weights = weights
                self.errors = errors
                self.activations = activations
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
    scaled_inputs, scaled_target = scaling.scaled(inputs, target)
    trials = [_Training(scaled_inputs, scaled_target, start) for start in scaling.starts(hidden, restarts, seed)]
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
