"""Filling in what a job-mix formula says besides the mix."""

import math
from typing import Any

from ...data.numbers import is_blank
from ...design.formula import PARTICULARS
from ...errors import InputError
from ...glossary import label
from ..grids.grid import not_a_number, typed_number
from ..parts.submission import OF_ONE_MIX
from ..state import Project
from . import set_field, set_part

LONGEST_ENTRY = 60  # characters, so that the formula fits its sheet
LONGEST_REMARKS = 400
_WIDEST_ON_A_SIEVE = 25.0  # points either way. Anything wider is a slip.
_WIDEST_ON_BINDER = 2.0


def set_particular(project: Project, mix_id: str, key: str, text: str) -> Project:
    """Set one of `PARTICULARS`, for this mix or for all, or clear it with no text."""
    entry = _tidied(text, PARTICULARS[key], LONGEST_REMARKS if key == "remarks" else LONGEST_ENTRY)
    if key not in OF_ONE_MIX:
        return set_field(project, "submission", "particulars", _with(project.submission.particulars, key, entry))
    of_mixes = project.submission.particulars_of_mixes
    own = _with(of_mixes.get(mix_id, {}), key, entry)
    return set_field(project, "submission", "particulars_of_mixes", _with(of_mixes, mix_id, own or None))


def set_source(project: Project, stockpile_id: str, text: str) -> Project:
    """Say where a stockpile comes from."""
    sources = _with(project.submission.sources, stockpile_id, _tidied(text, "The source", LONGEST_ENTRY))
    return set_field(project, "submission", "sources", sources)


def set_tolerance(project: Project, specification_id: str, name: str, text: str) -> Project:
    """Set the tolerance on a sieve or the binder content, for every mix to one specification. No text clears it."""
    tolerances = project.submission.tolerances
    own = _with(tolerances.get(specification_id, {}), name, _tolerance_in(text, name, label(name, project.system)))
    return set_field(project, "submission", "tolerances", _with(tolerances, specification_id, own or None))


def set_moisture(project: Project, stockpile_id: str, moisture_pct: float | None) -> Project:
    """Set or clear a stockpile's moisture, in % of its dry mass. The Stockpiles page shows the same figure."""
    if all(pile.id != stockpile_id for pile in project.stockpiles):  # the example's, or one that has been removed
        kept = _with(project.submission.moisture_pct, stockpile_id, moisture_pct)
        return set_field(project, "submission", "moisture_pct", kept)
    piles = tuple(
        pile.model_copy(update={"moisture_pct": moisture_pct}) if pile.id == stockpile_id else pile
        for pile in project.stockpiles
    )
    return set_part(project, "stockpiles", piles)


def _tolerance_in(text: str, name: str, what: str) -> float | None:
    if is_blank(text):
        return None
    tolerance = typed_number(text.replace("+/-", "").replace("±", "").strip(), name)
    if math.isnan(tolerance):
        raise not_a_number(text.strip(), f"given as the tolerance on {what}")
    widest = _WIDEST_ON_BINDER if name == "pb_pct" else _WIDEST_ON_A_SIEVE
    if not 0 <= tolerance <= widest:
        raise InputError(
            f"The tolerance on {what} is {tolerance:g}. It must be from 0 to {widest:g} points either way."
        )
    return tolerance


def _tidied(text: str, what: str, longest: int) -> str | None:
    text = " ".join(text.split())
    if len(text) > longest:
        raise InputError(f"{what} has {len(text):,} characters, and the formula has room for {longest}.")
    return text or None


def _with(entries: dict[str, Any], key: str, value: Any) -> dict[str, Any]:
    return {name: each for name, each in (entries | {key: value}).items() if each is not None}
