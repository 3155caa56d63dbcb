"""A tanh network with one hidden layer, however it is trained.

Training sees the weights as one vector: each hidden unit's input weights and bias in turn, then the output weights,
then the output bias.
"""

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
        """How many weights and biases there are."""
        return self.hidden_weights.size + 2 * self.hidden_biases.size + 1

    def predict(self, inputs: Floats) -> Floats:
        """The output for each of (rows, inputs), in the target's own unit."""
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
        """The scaling for (rows, inputs). A constant input or target is shifted, but not scaled."""
        reach = np.ptp(inputs, axis=0) / 2
        middle = inputs.min(axis=0) + reach
        return cls(middle, np.where(reach > 0, reach, 1.0), level, spread or 1.0)

    def scaled(self, inputs: Floats, target: Floats) -> tuple[Floats, Floats]:
        """The inputs as `forward` takes them, and the target."""
        scaled_inputs = (inputs - self.middle) / self.reach
        scaled_target = (target - self.level) / self.spread
        ones_for_biases = np.ones(len(inputs))
        return np.vstack([scaled_inputs.T, ones_for_biases]), scaled_target

    def starts(self, hidden: int, restarts: int, seed: int) -> Floats:
        """Random weights to train from, as (restarts, weights), for a network of `hidden` units."""
        per_unit = len(self.middle) + 2  # its input weights, its bias and its output weight
        return np.random.default_rng(seed).normal(0, 0.5, (restarts, hidden * per_unit + 1))

    def layers(self, weights: Floats) -> dict[str, Any]:
        """The fields of `Layers`, with the scaling folded in."""
        first_layer, output_weights, output_bias = _unpack(weights, len(self.middle) + 1)
        hidden_weights = first_layer[:, :-1].T / self.reach[:, None]
        return {
            "hidden_weights": hidden_weights,
            "hidden_biases": first_layer[:, -1] - self.middle @ hidden_weights,
            "output_weights": output_weights * self.spread,
            "output_bias": float(output_bias * self.spread + self.level),
        }


def _unpack(weights: Floats, inputs_with_bias: int) -> tuple[Floats, Floats, float]:
    """The first layer as (hidden, inputs + 1), the output weights, and the output bias."""
    hidden = (len(weights) - 1) // (inputs_with_bias + 1)
    first_layer_size = hidden * inputs_with_bias
    first_layer = weights[:first_layer_size].reshape(hidden, inputs_with_bias)
    return first_layer, weights[first_layer_size:-1], weights[-1]


def forward(weights: Floats, inputs: Floats) -> tuple[Floats, Floats]:
    """Output and hidden activations. `inputs` is (inputs + 1, rows), with ones in its last row for the biases."""
    first_layer, output_weights, output_bias = _unpack(weights, len(inputs))
    activations = np.tanh(first_layer @ inputs)
    return output_weights @ activations + output_bias, activations


def jacobian(weights: Floats, inputs: Floats, activations: Floats) -> Floats:
    """d output / d weights, as (weights, rows), given the activations that `forward` gave."""
    hidden, rows = activations.shape
    first_layer, output_weights, _ = _unpack(weights, len(inputs))
    slopes = (1 - activations**2) * output_weights[:, None]  # d output / d each unit's sum, as tanh' = 1 - tanh²
    result = np.empty((len(weights), rows), inputs.dtype)
    # The first layer's block is most of the result, so it is written in place.
    first_layer_block = result[: first_layer.size].reshape(hidden, len(inputs), rows)
    np.multiply(slopes[:, None], inputs, out=first_layer_block)
    result[first_layer.size : -1] = activations
    result[-1] = 1
    return result
