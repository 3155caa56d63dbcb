"""What a mix answers about its stiffness, whether it is predicted, anchored or tested.

Charts, Pavement ME tables and the pavement take a `Modulus`, and never ask which kind it is.
`what_if.predicted_mix.Predicted` is the predicted or anchored kind, and `lab.master_curves.tested.TestedMix` is the
tested one.
"""

from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Numbers

# How a value was come by
FITTED = "fitted"  # to readings that surround its temperature and frequency
EXTRAPOLATED = "extrapolated"  # from readings that do not
PREDICTED = "predicted"  # from the recipe, even if anchored on readings


class Estimate(NamedTuple):
    """Moduli, each with the ends of its 90% interval."""

    value: Floats
    low: Floats
    high: Floats


class Loads(NamedTuple):
    """Test conditions: a frequency for each temperature."""

    temperature_c: Floats
    frequency_hz: Floats

    @classmethod
    def paired(cls, temperature_c: Numbers, frequency_hz: Numbers) -> "Loads":
        """Two rows of one length. A single temperature goes with every frequency, and the other way about."""
        temperatures, frequencies = np.broadcast_arrays(np.atleast_1d(temperature_c), frequency_hz)
        return cls(temperatures.astype(float), frequencies.astype(float))


class Readings(NamedTuple):
    """Measured moduli. Each field has an entry for each reading."""

    temperature_c: Floats
    frequency_hz: Floats
    value: Floats
    specimen: list[str]  # "" where it is not known


@runtime_checkable
class Modulus(Protocol):
    """A mix's |E*| in MPa at any temperature in °C and frequency in Hz.

    Methods take numbers or rows of numbers, as `Loads.paired` does, and give a row with an entry for each load.
    A tested binder answers in the same way with |G*| in kPa, so that it can share the charts.
    """

    @property
    def name(self) -> str:
        """What the user calls the material."""

    @property
    def modulus(self) -> str:
        """The glossary's name for the quantity that `at` gives, which settles its unit."""

    @property
    def method(self) -> str:
        """The model or the standard that gives the values, such as "AASHTO R 84"."""

    @property
    def simulated(self) -> bool:
        """Whether the values rest on simulated data."""

    @property
    def interval_name(self) -> str:
        """What lies between an estimate's low and high, in words for a legend."""

    @property
    def readings(self) -> Readings:
        """What was measured on the material, which may be nothing."""

    @property
    def curve_loads(self) -> Loads:
        """Loads that trace the master curve, from its soft end to its stiff end."""

    def at(self, temperature_c: Numbers, frequency_hz: Numbers) -> Estimate:
        """The modulus at each load, with its 90% interval."""

    def deviation(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """The standard deviation of the error in log10 of the modulus at each load."""

    def deviation_from(self, other: "Modulus", temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """The same for the ratio of its modulus to the other's. Whatever error they share cancels."""

    def reduced_frequency(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """Where each load lies along the master curve, in Hz at 20 °C."""

    def basis(self, temperature_c: Numbers, frequency_hz: Numbers) -> NDArray[np.str_]:
        """How the value at each load was come by: `FITTED`, `EXTRAPOLATED` or `PREDICTED`."""
