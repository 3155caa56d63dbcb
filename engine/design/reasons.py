"""Why there is no design, in a designer's words."""

import numpy as np

from ..arrays import Floats
from ..glossary import MODULUS, load_text, quantity
from ..units import System
from .space import REGION, Appraisal, DesignSpace


def why_infeasible(space: DesignSpace, attempts: Appraisal) -> str:
    brief, closest = space.brief, int(attempts.violation.argmin())
    broken = [name for name, amounts in attempts.violations.items() if amounts[closest] > 1e-4] or [REGION]
    reason = (
        f"No {brief.nmas_mm:g} mm mix at {brief.va_pct:g}% air voids meets M 323 within this model's valid region. "
        f"The closest breaks {' and '.join(broken)}."
    )
    if REGION in broken:
        reason += " The model was trained on mixes, binders or loads too unlike these"
        reason += "; allowing designs near the region may help." if brief.strict else "."
    return reason


def at_load(space: DesignSpace, target: int, system: System) -> str:
    if space.brief.binder.free:
        return "With |G*| and δ free"
    return f"At {load_text(space.loads[0, target], space.loads[1, target], system)}"


def out_of_reach(space: DesignSpace, reachable: Floats, windows: Floats, system: System) -> str:
    """Both arrays are (2, targets), in log10 |E*|."""
    modulus = quantity(MODULUS)
    missed = (windows[0] > reachable[1]) | (windows[1] < reachable[0])
    ranges = [
        f"{at_load(space, target, system)} the reachable range is {modulus.span(10**low, 10**high, system)}."
        for target, (low, high) in enumerate(reachable.T)
        if missed[target] or not missed.any()
    ]
    together = len(missed) > 1 and not np.any(missed)
    lead = "Each target can be met alone, but no mix meets them all." if together else "The target is out of reach."
    return " ".join([lead, *ranges])
