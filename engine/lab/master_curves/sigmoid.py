"""The master curves of AASHTO R 84 and R 62, fitted to measured moduli. The reference temperature is 20 °C.

    log |E*| = bottom + (top - bottom) / (1 + exp(beta + gamma log fr))
    R 84:  log fr = log f + Ea / (R ln 10) (1/T - 1/Tr)      T in kelvin; the top is the Hirsch limit
    R 62:  log fr = log f + a1 (Tr - T) + a2 (Tr - T)²       the top is fitted

Logarithms are to base 10, |E*| is in MPa and frequencies are in Hz.
"""

from dataclasses import astuple, dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.constants import gas_constant, zero_Celsius

from ...arrays import Floats, Ints, Numbers
from ...methods.least_squares import fit_groups

Method = Literal["R 84", "R 62"]
REFERENCE_C = 20.0


class _Range(NamedTuple):
    """A fitted quantity's bounds, and a typical value from which every fit starts. The standards set none of them."""

    low: float
    typical: float
    high: float

    def bounded(self, unbounded: Floats) -> Floats:
        """The solver takes no bounds, so it works on numbers that tanh maps into the range."""
        return self.low + (self.high - self.low) * (0.5 + 0.5 * np.tanh(unbounded))

    def start(self) -> float:
        """The number that `bounded` maps to the typical value."""
        return np.arctanh(2 * (self.typical - self.low) / (self.high - self.low) - 1)


_SHAPE = {
    "bottom": _Range(-1.0, 1.4, 3.7),  # log MPa
    "beta": _Range(-5.0, -1.1, 3.0),
    "gamma": _Range(-1.5, -0.55, -0.1),
}
_R84 = _SHAPE | {"energy": _Range(8e4, 2e5, 4e5)}  # J/mol
# The quadratic is fitted by its slopes at the two ends of the range in use. Both are positive, so it is monotone.
_R62 = _SHAPE | {
    "top": _Range(3.7, 4.4, 5.0),  # log MPa
    "cold slope": _Range(0.02, 0.16, 0.4),  # decades per °C
    "hot slope": _Range(0.005, 0.08, 0.3),
}
_COLD_C = -20.0  # the range in use, unless the readings go further
_HOT_C = 60.0
_FAINT_PULL = 1e-6  # toward the typical values, which settles only what the readings leave open


@dataclass(frozen=True)
class Sigmoid:
    """A master curve, in the symbols above. Its shift is that of R 84 or of R 62, and the other's terms are zero."""

    bottom: Numbers
    top: Numbers
    beta: Numbers
    gamma: Numbers
    energy: Numbers = 0.0  # Ea in J/mol, for R 84
    a1: Numbers = 0.0  # in 1/°C, for R 62
    a2: Numbers = 0.0  # in 1/°C²

    def log_shift(self, temperature_c: Numbers) -> Numbers:
        """log aT, in decades of frequency. It is positive below the reference temperature."""
        below = REFERENCE_C - temperature_c
        coldness = 1 / (temperature_c + zero_Celsius) - 1 / (REFERENCE_C + zero_Celsius)
        # R ln 10 is 19.1448 J/(mol K). R 84 prints 19.14714, which is 8.314 × 2.303, and 0.012% more.
        arrhenius = self.energy / (gas_constant * np.log(10)) * coldness
        return arrhenius + self.a1 * below + self.a2 * below**2

    def at_reduced(self, log_reduced_hz: Numbers) -> Floats:
        """log |E*|, in MPa, at this log of the reduced frequency."""
        return self.bottom + (self.top - self.bottom) / (1 + np.exp(self.beta + self.gamma * log_reduced_hz))

    def log_modulus(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """log |E*|, in MPa, at this temperature and frequency."""
        return self.at_reduced(np.log10(frequency_hz) + self.log_shift(temperature_c))

    def constants(self) -> dict[str, float]:
        """The curve's constants, each under the label that a report gives it."""
        shift = {"Ea (J/mol)": self.energy} if self.energy else {"a1 (1/°C)": self.a1, "a2 (1/°C²)": self.a2}
        shape = {"Emin (MPa)": 10**self.bottom, "Emax (MPa)": 10**self.top, "β": self.beta, "γ": self.gamma}
        return {name: float(value) for name, value in (shape | shift).items()}


def fit_sigmoids(
    temperature_c: Floats, frequency_hz: Floats, e_star_mpa: Floats, mix: Ints,
    limits_mpa: Floats | None = None, energy: float | None = None,
) -> list[Sigmoid]:  # fmt: skip
    """A curve for each mix, by least squares on log |E*|.

    The first four arrays have a value for each reading, and `mix` numbers the mixes from 0. Given `limits_mpa`, each
    mix's Hirsch limit, the fit is by R 84, and `energy` can hold Ea fixed, in J/mol. Otherwise it is by R 62.
    """
    ranges = _R62 if limits_mpa is None else _R84
    # Tr - T at each end of the range in use
    cold_end = REFERENCE_C - min(_COLD_C, temperature_c.min())
    hot_end = REFERENCE_C - max(_HOT_C, temperature_c.max())

    def sigmoid(unbounded: Floats, mixes: Ints) -> Sigmoid:
        """A curve for each column of `unbounded`, whose mix is in `mixes`."""
        values = {name: ranges[name].bounded(row) for name, row in zip(ranges, unbounded, strict=True)}
        bottom, beta, gamma = values["bottom"], values["beta"], values["gamma"]
        if limits_mpa is not None:
            top = np.log10(limits_mpa)[mixes]
            return Sigmoid(bottom, top, beta, gamma, energy or values["energy"])
        # The shift's slope is a1 + 2 a2 (Tr - T), so its values at the two ends give a1 and a2.
        a2 = (values["cold slope"] - values["hot slope"]) / (2 * (cold_end - hot_end))
        a1 = values["cold slope"] - 2 * a2 * cold_end
        return Sigmoid(bottom, values["top"], beta, gamma, a1=a1, a2=a2)

    def residuals(unbounded: Floats) -> Floats:
        return sigmoid(unbounded, mix).log_modulus(temperature_c, frequency_hz) - np.log10(e_star_mpa)

    count = mix.max() + 1
    start = np.tile([each.start() for each in ranges.values()], (count, 1))
    fit = fit_groups(residuals, mix, start, _FAINT_PULL * np.eye(len(ranges)), tolerance=1e-10)
    all_curves = sigmoid(fit.parameters.T, np.arange(count))
    constants_by_mix = np.column_stack(np.broadcast_arrays(*astuple(all_curves)))
    return [Sigmoid(*constants) for constants in constants_by_mix.tolist()]
