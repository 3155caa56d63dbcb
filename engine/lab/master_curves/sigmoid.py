"""The master curves of AASHTO R 84 and R 62, fitted to measured moduli. The reference temperature is 20 °C."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.constants import gas_constant, zero_Celsius

from ...arrays import Floats, Ints, Numbers
from ...methods.least_squares import fit_groups

Method = Literal["R 84", "R 62"]
REFERENCE_C = 20.0

# Each fitted quantity's bounds, and a typical value from which every fit starts
_SHAPE = {"bottom": (-1.0, 1.4, 3.7), "beta": (-5.0, -1.1, 3.0), "gamma": (-1.5, -0.55, -0.1)}
_R84 = _SHAPE | {"energy": (8e4, 2e5, 4e5)}
# The quadratic is fitted by its slopes at the two ends of the range in use. Both are positive, so it is monotone.
_R62 = _SHAPE | {"top": (3.7, 4.4, 5.0), "cold slope": (0.02, 0.16, 0.4), "hot slope": (0.005, 0.08, 0.3)}
_COLD_C, _HOT_C = -20.0, 60.0
_FAINT_PULL = 1e-6  # toward the typical values, which settles only what the readings leave open


@dataclass(frozen=True)
class Sigmoid:
    """log |E*| = bottom + (top - bottom) / (1 + exp(beta + gamma log fr)), in MPa and Hz."""

    bottom: Numbers
    top: Numbers
    beta: Numbers
    gamma: Numbers
    energy: Numbers = 0.0  # Ea in J/mol, for R 84
    a1: Numbers = 0.0  # for R 62
    a2: Numbers = 0.0

    def log_shift(self, temperature_c: Numbers) -> Numbers:
        below = REFERENCE_C - temperature_c
        coldness = 1 / (temperature_c + zero_Celsius) - 1 / (REFERENCE_C + zero_Celsius)
        return self.energy / (gas_constant * np.log(10)) * coldness + self.a1 * below + self.a2 * below**2

    def at_reduced(self, log_reduced_hz: Numbers) -> Floats:
        return self.bottom + (self.top - self.bottom) / (1 + np.exp(self.beta + self.gamma * log_reduced_hz))

    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        return self.at_reduced(np.log10(frequency_hz) + self.log_shift(temperature_c))

    def constants(self) -> dict[str, float]:
        shift = {"Ea (J/mol)": self.energy} if self.energy else {"a1 (1/°C)": self.a1, "a2 (1/°C²)": self.a2}
        shape = {"Emin (MPa)": 10**self.bottom, "Emax (MPa)": 10**self.top, "β": self.beta, "γ": self.gamma}
        return {name: float(value) for name, value in (shape | shift).items()}


def fit_sigmoids(
    temperature_c: Floats, frequency_hz: Floats, e_star_mpa: Floats, mix: Ints,
    limits_mpa: Floats | None = None, energy: float | None = None,
) -> list[Sigmoid]:  # fmt: skip
    """A curve for each mix, numbered from 0: by R 84 given each one's Hirsch limit, and otherwise by R 62."""
    low, typical, high = np.array(list((_R62 if limits_mpa is None else _R84).values())).T[:, :, None]
    cold, hot = REFERENCE_C - min(_COLD_C, temperature_c.min()), REFERENCE_C - max(_HOT_C, temperature_c.max())

    def sigmoid(unbounded: Floats, mixes: Ints) -> Sigmoid:
        bottom, beta, gamma, *rest = low + (high - low) * (0.5 + 0.5 * np.tanh(unbounded))
        if limits_mpa is not None:
            return Sigmoid(bottom, np.log10(limits_mpa)[mixes], beta, gamma, energy or rest[0])
        a2 = (rest[1] - rest[2]) / (2 * (cold - hot))
        return Sigmoid(bottom, rest[0], beta, gamma, a1=rest[1] - 2 * a2 * cold, a2=a2)

    def residuals(unbounded: Floats) -> Floats:
        return sigmoid(unbounded, mix).log_modulus(temperature_c, frequency_hz) - np.log10(e_star_mpa)

    mixes = np.arange(mix.max() + 1)
    start = np.tile(np.arctanh(2 * (typical - low) / (high - low) - 1).T, (len(mixes), 1))
    fitted = fit_groups(residuals, mix, start, _FAINT_PULL * np.eye(len(low)), tolerance=1e-10).parameters
    fields = np.broadcast_arrays(*vars(sigmoid(fitted.T, mixes)).values())
    return [Sigmoid(*values) for values in np.array(fields).T.tolist()]
