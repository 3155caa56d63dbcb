"""Whether a binder meets AASHTO M 320."""

from dataclasses import dataclass

from ...asphalt.binders.aging import PAV
from ...asphalt.binders.grades import nominal_high
from .binder_curve import BinderCurve


@dataclass(frozen=True)
class FatigueVerdict:
    """G* sin δ of the PAV residue against its limit."""

    critical_c: float  # where it reaches the limit
    required_c: float  # where the grade asks it to be within the limit

    @property
    def passes(self) -> bool:
        """A binder softens as it warms, so it is within the limit at every temperature above the critical one."""
        return self.critical_c <= self.required_c


def intermediate_temperature(high_c: float, low_c: float) -> float:
    """The temperature in °C at which M 320 limits G* sin δ for a grade: 25 °C for PG 64-22."""
    return (high_c + low_c) / 2 + 4


def fatigue_verdict(curve: BinderCurve) -> FatigueVerdict | None:
    """None where the readings on PAV residue give no critical temperature."""
    if PAV not in curve.critical_c:
        return None
    high, low = curve.binder.temperatures
    return FatigueVerdict(curve.critical_c[PAV], intermediate_temperature(float(nominal_high(high)), low))
