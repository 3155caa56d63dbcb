"""Sentences about a mix that the user is trying."""

import math
from itertools import compress

import numpy as np

from ...asphalt.binders.grades import grade_name
from ...asphalt.specifications.verdicts import FAILED
from ...design.brief import Brief
from ...design.candidate import Breach, Candidate
from ...glossary import MODULUS, SHARE, load_text, quantity, sieve_name
from ...units import System
from .statements import listed

_SHORT_NAMES = {"in_control_pct": "Chance in control", "smallest_share_pct": "A bin"}


def condition_text(brief: Brief, number: int, system: System) -> str:
    """One of the brief's test conditions, counted from 0, such as "at 20 °C and 10 Hz"."""
    target = brief.conditions[number]
    if brief.binder.free or target.temperature_c is None or target.frequency_hz is None:
        text = "at its binder's |G*| and δ"
    else:
        text = f"at {load_text(target.temperature_c, target.frequency_hz, system)}"
    return f"{text}, {target.va_pct:g}% voids" if target.va_pct else text


def breach_text(breach: Breach, brief: Brief, system: System) -> str:
    """Such as "VMA under 14.0%"."""
    declared = quantity(breach.rule, system)
    name = _SHORT_NAMES.get(breach.rule, declared.label)
    if breach.rule.startswith(SHARE):
        name = f"Share of {name}"
    side = "over" if breach.is_maximum else "under"
    text = f"{name} {side} {declared.text(breach.bound, system).replace('.0%', '%')}"
    if breach.target is not None and len(brief.targets) > 1:
        text += f" {condition_text(brief, breach.target, system)}"
    return text


def _failures_text(mix: Candidate, system: System) -> str:
    """Some, such as the binder's grade, have no row on the worksheet."""
    failures = []
    failed = mix.checks.loc[mix.checks["verdict"] == FAILED, ["rule", "value", "low", "high", "margin"]]
    for rule, value, low, high, margin in failed.itertuples(index=False):
        is_over = value > high
        breach = Breach(rule, high if is_over else low, is_over, np.array([-margin]))
        failures.append(breach_text(breach, mix.brief, system))
    return f"Failed: {'; '.join(failures)}." if failures else ""


def broken_text(mix: Candidate, system: System) -> str:
    """The rules that a mix fails and the brief's own limits that it breaks, or nothing."""
    breaches = [breach_text(each, mix.brief, system) for each in mix.beyond_brief]
    outside = f"Outside the brief: {'; '.join(breaches)}." if breaches else ""
    return f"{_failures_text(mix, system)} {outside}".strip()


def modulus_text(mix: Candidate, number: int, system: System) -> str:
    """|E*| at one of the brief's conditions, with its 90% interval in brackets, and with no unit."""
    value, low, high = (quantity(MODULUS).number(each[0], system) for each in mix.moduli[number][:3])
    return f"{value} (90%: {low} to {high})"


def blended_grade_text(mix: Candidate) -> str:
    """The grade of the virgin and RAP binders together."""
    return grade_name(mix["blended_high_c"], mix["blended_low_c"]) if mix["rap_pct"] > 0 else mix.grade


def assumption_text(mix: Candidate) -> str:
    """What the modulus and the volumetric checks rest on."""
    voids = quantity("va_pct").text(mix["va_pct"])
    vma = quantity("vma_pct").text(mix["vma_pct"])
    return (
        f"The mix is taken to compact to {voids} air voids, which makes its VMA {vma}. Only a batch can confirm that."
    )


def untested_text(mix: Candidate, system: System) -> str:
    """Which stockpiles' missing figures leave a control sieve or a property of the blend unknown, or nothing."""
    sentences = []
    for opening in mix.plant.control_points:
        if opening not in mix.plant.gradation.openings:
            lacking = [pile.name for pile in mix.brief.stockpiles if math.isnan(pile.gradation.known(opening)[0])]
            sentences.append(f"Passing {sieve_name(opening, system)} needs a figure for {listed(lacking)}.")
    for name, blended in mix.plant.properties.items():
        lacking = list(compress(mix.plant.names, blended.needs_test & (mix.shares > 0)))
        if lacking and math.isnan(mix[name]):
            sentences.append(f"{quantity(name).label} needs a figure for {listed(lacking)}.")
    return " ".join(sentences)


def total_text(total_pct: float) -> str:
    """For shares that do not add up to 100%."""
    return f"The shares add up to {total_pct:g}%. The results are for the same proportions, scaled to 100%."
