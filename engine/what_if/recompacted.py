"""A tested mix, laid at other air voids than its specimens'."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Numbers
from ..asphalt.modulus import Estimate
from ..lab.master_curves.tested import TestedMix
from ..learning.files.model_file import REFERENCE, shipped_model
from .predicted_mix import PredictedMix
from .scenario import Scenario


@dataclass(frozen=True, eq=False)
class Recompacted(TestedMix):
    """Its master curve, times what the same change of voids does to a typical mix by the reference model.

    A test seldom comes with a recipe, and voids act much alike on any dense mix.
    """

    tested_va_pct: float
    va_pct: float

    @classmethod
    def of(cls, tested: TestedMix, tested_va_pct: float, va_pct: float) -> "Recompacted":
        """From its specimens' air voids to those in the road, both in %."""
        return cls(tested.name, tested.table, tested.simulated, tested.sigmoid, tested_va_pct, va_pct)

    @cached_property
    def _typical(self) -> list[PredictedMix]:
        """As built, and as tested."""
        scenarios = (Scenario().changed(va_pct=voids) for voids in (self.va_pct, self.tested_va_pct))
        return [PredictedMix(self.name, shipped_model(REFERENCE), scenario) for scenario in scenarios]

    @property
    def method(self) -> str:
        """That of the test, and that it has been moved."""
        return f"{super().method}, moved from {self.tested_va_pct:.1f} to {self.va_pct:.1f}% voids"

    def at(self, temperature_c: Numbers, frequency_hz: Numbers) -> Estimate:
        """|E*| in MPa at the as-built voids."""
        as_built, as_tested = (mix.at(temperature_c, frequency_hz).value for mix in self._typical)
        return Estimate(*(each * as_built / as_tested for each in super().at(temperature_c, frequency_hz)))

    def deviation(self, temperature_c: Numbers, frequency_hz: Numbers) -> Floats:
        """In log10: that of the curve, with that of the model's effect of voids."""
        as_built, as_tested = self._typical
        of_voids = as_built.deviation_from(as_tested, temperature_c, frequency_hz)
        return np.hypot(super().deviation(temperature_c, frequency_hz), of_voids)
