"""Cracking and rutting tests, and their limits."""

from dataclasses import dataclass, field

from ...lab.performance.curves import Curve
from ...lab.performance.limits import USUAL_LIMITS, Ends, ends_of


@dataclass(frozen=True)
class PerformanceSpecimen:
    """One with a raw curve, or one whose results were given."""

    id: str
    name: str
    values: dict[str, float]  # by column, in the engine's units: its binder content, voids, dimensions and results
    batch_id: str = ""  # the blend that it was made of, or nothing if the mix had none yet
    curve: Curve | None = None
    is_simulated: bool = False


def _usual_ends() -> dict[str, Ends]:
    return {limit.rule: ends_of(limit) for limit in USUAL_LIMITS}


@dataclass(frozen=True)
class MixTests:
    """What has been entered for one of the laboratory's mixes."""

    specimens: tuple[PerformanceSpecimen, ...] = ()
    left_out: tuple[tuple[str, str], ...] = ()  # a specimen's id, and the result that is not counted
    limits: dict[str, Ends] = field(default_factory=_usual_ends)  # by result, where the specification is silent
    remarks: tuple[str, ...] = ()  # what was wrong in the last files that were read


@dataclass(frozen=True)
class Performance:
    """Cracking and rutting tests, and their limits."""

    by_mix: dict[str, MixTests] = field(default_factory=dict)  # by the mix's id
