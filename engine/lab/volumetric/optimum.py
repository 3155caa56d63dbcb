"""The optimum binder content of a series. It is never put outside the binder contents that were tested."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from ...asphalt.trial_estimates import binder_at_design
from ...data.findings import Finding
from ...glossary import quantity
from .series import Series

_PEAKS = {"stability_kn": "stability", "gmb": "density"}
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Optimum:
    """Binder contents are in % of the mix."""

    pb_pct: float | None = None  # None where the specimens do not settle it
    reason: str = ""  # why they do not
    estimate_pct: float | None = None  # by R 35, where it lies outside the tested contents
    parts: dict[str, float] = field(default_factory=dict)  # the content at design voids, and at each peak, by column
    findings: tuple[Finding, ...] = ()


def find_optimum(series: Series, design_va_pct: float, is_mean_of_three: bool = False) -> Optimum:
    """The binder content at design voids, by straight lines between the means (AASHTO R 35, and MS-2 for Marshall).

    With `is_mean_of_three`, it is the mean of that and the contents at the peaks of stability and of density.
    """
    voids = series.tested("va_pct")
    if voids.empty:
        return Optimum(reason="No specimen has air voids yet. They need a binder content, Gmb and one Gmm.")
    if len(voids) > 1 and np.polyfit(voids.index, voids, 1)[0] > -_ROUNDING:
        reason = (
            f"Air voids do not fall as binder is added: they are {_at(voids, 0)} and {_at(voids, -1)}. "
            "Check the binder contents, and each Gmb and Gmm."
        )
        return Optimum(reason=reason)
    crossings = _crossings(voids, design_va_pct)
    if not crossings:
        return _outside(voids, design_va_pct)
    findings = _irregularities(voids, crossings, design_va_pct)
    parts = {"va_pct": crossings[0]}
    if is_mean_of_three:
        peaks = {name: _peak(series.tested(name)) for name in _PEAKS}
        if lacking := [_PEAKS[name] for name, content in peaks.items() if content is None]:
            message = (
                f"The tested binder contents show no peak of {' or '.join(lacking)}, so there is no mean of three. "
                "The optimum is taken at design voids alone."
            )
            findings.append(Finding("warning", "No peak", message, "pb_pct"))
        else:
            parts |= {name: content for name, content in peaks.items() if content is not None}
    return Optimum(float(np.mean(list(parts.values()))), parts=parts, findings=tuple(findings))


def _at(voids: pd.Series, place: int) -> str:
    return f"{quantity('va_pct').text(voids.iloc[place])} at {voids.index[place]:g}% binder"


def _crossings(voids: pd.Series, design_va_pct: float) -> list[float]:
    """The binder contents at which the air voids fall through the design's."""
    contents = voids.index.to_numpy(float)
    excess = voids.to_numpy(float) - design_va_pct
    excess[np.abs(excess) < _ROUNDING] = 0
    falls_through = (excess[:-1] >= 0) & (excess[1:] <= 0) & (excess[:-1] > excess[1:])
    crossings = (
        np.interp(0, [excess[step + 1], excess[step]], [contents[step + 1], contents[step]])
        for step in np.flatnonzero(falls_through)
    )
    return list(dict.fromkeys(map(float, crossings)))


def _outside(voids: pd.Series, design_va_pct: float) -> Optimum:
    is_too_open = voids.mean() > design_va_pct
    end = -1 if is_too_open else 0
    estimate = float(binder_at_design(voids.index[end], voids.iloc[end], design_va_pct))
    advice = f"R 35 estimates {design_va_pct:g}% voids at {quantity('pb_pct').text(estimate)} binder."
    if len(voids) == 1:
        reason = (
            f"Only one binder content was tested, with air voids of {_at(voids, 0)}. "
            f"An optimum needs two or more. {advice}"
        )
    else:
        side, limit = ("above", "highest") if is_too_open else ("below", "lowest")
        reason = (
            f"The optimum is {side} the tested range: air voids are {_at(voids, end)}, the {limit} content tested. "
            f"{advice} Compact specimens on both sides of that."
        )
    return Optimum(reason=reason, estimate_pct=estimate)


def _irregularities(voids: pd.Series, crossings: list[float], design_va_pct: float) -> list[Finding]:
    messages = [
        f"Air voids rise from {_at(voids, step)} to {_at(voids, step + 1)}, where they should fall. "
        "Check those specimens."
        for step in map(int, np.flatnonzero(np.diff(voids) > 0))
    ]
    if len(crossings) > 1:
        contents = " and ".join(f"{content:.2f}" for content in crossings)
        messages.append(f"Air voids fall through {design_va_pct:g}% at {contents}% binder. The first is taken.")
    return [Finding("warning", "Voids do not fall", message, "va_pct") for message in messages]


def _peak(tested: pd.Series) -> float | None:
    """The top of the parabola through the highest mean and its neighbours. None if the highest is at an end."""
    highest = int(tested.to_numpy().argmax()) if len(tested) else 0
    if not 0 < highest < len(tested) - 1:
        return None
    around = tested.iloc[highest - 1 : highest + 2]
    curvature, slope, _ = np.polyfit(around.index, around, 2)
    return float(-slope / (2 * curvature))
