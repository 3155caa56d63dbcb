"""Master curves as sentences."""

import numpy as np

from ..asphalt.rheology import DSR_HZ
from ..curves.replicates import Contrast, contrasts
from ..curves.tested import Tested, TestedBinder
from ..glossary import quantity
from ..units import System
from .statements import counted


def headline(tested: Tested, system: System) -> str:
    temperatures, is_binder = np.unique(tested.temperatures), isinstance(tested, TestedBinder)
    at = temperatures[np.abs(temperatures - (64 if is_binder else 20)).argmin()]
    modulus = quantity(tested.modulus).text(float(10 ** tested.log_modulus(at, DSR_HZ if is_binder else 10.0)), system)
    load = f"{quantity('temperature_c').text(at, system)} and {'10 rad/s' if is_binder else '10 Hz'}"
    readings = f"{len(tested.table):,} readings on {counted(tested.specimens.nunique(), 'specimen')}"
    return f"{tested.name} is {modulus} at {load}. {tested.method} fits its {readings} within {tested.rmse:.3f} in log."


def contrast_text(first: Tested, other: Tested, system: System) -> str:
    found = contrasts(first, other)
    if not found:
        return f"{other.name} and {first.name} were not tested at like temperatures, so they cannot be compared."

    def listed(chosen: list[Contrast]) -> str:
        return ", ".join(
            f"{abs(100 * (each.ratio - 1)):.0f}% {'stiffer' if each.ratio > 1 else 'softer'} at "
            f"{quantity('temperature_c').text(each.temperature_c, system)}"
            for each in chosen
        )

    lead, real = f"Against {first.name}, {other.name} is", [each for each in found if each.is_real]
    if all(np.isnan(each.least) for each in found):
        return f"{lead} {listed(found)}. With no replicates, this cannot be told from the scatter of the test."
    if not real:
        return f"{lead} {listed(found)}. That is no more than the replicates differ."
    rest = " Elsewhere it is within their scatter." * (len(real) < len(found))
    return f"{lead} {listed(real)}, which is more than the replicates differ.{rest}"
