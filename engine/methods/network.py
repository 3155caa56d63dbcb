"""A tanh network with one hidden layer, however it is trained."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Layers:
    """output = output_bias + tanh(inputs @ hidden_weights + hidden_biases) @ output_weights, with no scaling left."""

    hidden_weights: Floats  # (inputs, hidden)
    hidden_biases: Floats
    output_weights: Floats
    output_bias: float

    @property
    def parameters(self) -> int:
        return self.hidden_weights.size + 2 * self.hidden_biases.size + 1

    def predict(self, inputs: Floats) -> Floats:
        return np.tanh(inputs @ self.hidden_weights + self.hidden_biases) @ self.output_weights + self.output_bias


@dataclass(frozen=True)
class Scaling:
    """Inputs go from their least and most to -1 and 1. The target is less `level`, over `spread`."""

    middle: Floats
    reach: Floats
    level: float
    spread: float

    @classmethod
    def of(cls, inputs: Floats, level: float, spread: float) -> "Scaling":
        reach = np.ptp(inputs, axis=0) / 2
        return cls(inputs.min(axis=0) + reach, np.where(reach > 0, reach, 1.0), level, spread or 1.0)

    def scaled(self, inputs: Floats, target: Floats) -> tuple[Floats, Floats]:
        """The inputs as `forward` takes them, and the target."""
        return np.vstack([((inputs - self.middle) / self.reach).T, np.ones(len(inputs))]), (
            target - self.level
        ) / self.spread

    def starts(self, hidden: int, restarts: int, seed: int) -> Floats:
        return np.random.default_rng(seed).normal(0, 0.5, (restarts, hidden * (len(self.middle) + 2) + 1))

    def layers(self, weights: Floats) -> dict[str, Any]:
        """The fields of `Layers`, with the scaling folded in."""
        hidden = (len(weights) - 1) // (len(self.middle) + 2)
        first_layer = weights[: -hidden - 1].reshape(hidden, -1).T
        hidden_weights = first_layer[:-1] / self.reach[:, None]
        return {
            "hidden_weights": hidden_weights,
            "hidden_biases": first_layer[-1] - self.middle @ hidden_weights,
            "output_weights": weights[-hidden - 1 : -1] * self.spread,
            "output_bias": float(weights[-1] * self.spread + self.level),
        }


def forward(weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    """Output and hidden activations. `inputs` is (inputs + 1, rows), with ones in its last row for the biases."""
    hidden = (len(weights) - 1) // (len(inputs) + 1)
    activations = np.tanh(weights[: -hidden - 1].reshape(hidden, -1) @ inputs)
    return weights[-hidden - 1 : -1] @ activations + weights[-1], activations


def jacobian(weights: Floats, inputs: Floats, activations: Floats) -> Floats:
    """d output / d weights, as (weights, rows)."""
    hidden, rows = activations.shape
    slopes = (1 - activations**2) * weights[-hidden - 1 : -1, None]
    result = np.empty((len(weights), rows), inputs.dtype)
    np.multiply(slopes[:, None], inputs, out=result[: -hidden - 1].reshape(hidden, -1, rows))
    result[-hidden - 1 : -1] = activations
    result[-1] = 1
    return result
