"""Results as agencies report them, which is how they are judged: 99.75% passing a sieve is 100."""

import math

import numpy as np

from ...arrays import Floats, Numbers
from ...glossary import quantity, sieve_opening
from ...quantities.rounding import half_up
from ...units import System, Unit
from .rules import Limit

_DUST_SIEVE_MM = 0.08  # this and finer are reported to 0.1%, and coarser sieves to a whole per cent
_DECIMALS = {"vfa_pct": 0, "stability_kn": 3}  # where the glossary shows other digits than agencies report
_UNROUNDED = 6  # decimals. Enough to leave a value as it was given, less floating-point error.
_EXTRA_DECIMALS = 2  # the most that a limit's own digits can add
_CLEARANCE = 0.01  # of a step, so that a value on its true bound still passes after it has been through a file

# MS-2 counts flow in units that it calls both 0.25 mm and 0.01 in, so 14 of either is on the limit of 3.5 mm.
FLOW_UNIT_MM = 0.25
_HUNDREDTH_INCH_MM = 0.254


def reported_decimals(name: str, limit: Limit | None = None) -> int:
    """The decimals to which a quantity is reported, in the engine's unit. A limit written to more adds them."""
    if opening := sieve_opening(name):
        usual: int | None = 1 if opening <= _DUST_SIEVE_MM else 0
    else:
        usual = _DECIMALS.get(name, quantity(name).decimals)
    if usual is None:
        return _UNROUNDED
    ends = [end for end in (limit.low, limit.high) if math.isfinite(end)] if limit else []
    most = usual + _EXTRA_DECIMALS
    return next(
        (count for count in range(usual, most) if all(math.isclose(round(end, count), end) for end in ends)), most
    )


def is_in_flow_units(limit: Limit) -> bool:
    """Whether this is a limit on Marshall flow whose maximum is a whole number of units of 0.25 mm."""
    return limit.rule == "flow_mm" and limit.high % FLOW_UNIT_MM == 0


def stated_unit(limit: Limit, system: System) -> Unit:
    """The unit that a limit is shown in. In US units, Marshall flow reads 8 to 14 as MS-2 has it."""
    declared = quantity(limit.rule)
    if system == "US" and is_in_flow_units(limit):
        return next(unit for unit in declared.units if unit.scale == FLOW_UNIT_MM)
    return declared.unit(system)


def reported(name: str, values: Numbers, limit: Limit | None = None) -> Floats:
    """The values of a quantity as they are reported, and judged against `limit`."""
    if name == "flow_mm":
        hundredths = np.asarray(values / _HUNDREDTH_INCH_MM)
        was_in_inches = np.isclose(hundredths, hundredths.round(), rtol=0, atol=1e-6)
        is_metric_limit = limit is None or is_in_flow_units(limit)
        values = np.where(was_in_inches & is_metric_limit, hundredths.round() * FLOW_UNIT_MM, values)
    return np.asarray(half_up(values, reported_decimals(name, limit)))


def as_reported(limit: Limit) -> Limit:
    """The limit to the digits that it is judged to. One that was converted from other units has more."""
    low, high = half_up(np.array([limit.low, limit.high]), reported_decimals(limit.rule, limit)).tolist()
    return limit._replace(low=low, high=high)


def true_bounds(limit: Limit) -> Limit:
    """The range of unrounded values that pass: just under half a reported step wider at each end."""
    slack = (0.5 - _CLEARANCE) * 10.0 ** -reported_decimals(limit.rule, limit)
    _, low, high, _ = as_reported(limit)
    passes_everything = bool(sieve_opening(limit.rule)) and high == 100
    return limit._replace(low=low - slack, high=high if passes_everything else high + slack)
