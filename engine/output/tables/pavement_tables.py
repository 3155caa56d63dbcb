"""Tables of mixes in a pavement."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import constants

from ...glossary import COST, quantity, title
from ...pavement.comparison import Comparison, Outcome
from ...pavement.requirement import Verdict
from ...pavement.section import Section
from ...quantities.rounding import half_up, significant
from ...units import System
from ..text.pavement_statements import LANES, ranged_text, ratio_text, season_names, verdict_text
from .display import labelled

_KM_IN_A_LANE = {"SI": 1.0, "US": constants.mile / constants.kilo}
_COST_FIGURES = 3


def ratios(comparison: Comparison, system: System) -> pd.DataFrame:
    """The answer: a row a mix, each figure as text with its interval."""
    thickness = quantity("equivalent_mm")
    rows = [
        {
            "Mix": outcome.mix.name if outcome.against else f"{outcome.mix.name} (baseline)",
            title("fatigue_ratio"): ranged_text(outcome.fatigue_ratio),
            title("rutting_ratio"): ranged_text(outcome.rutting_ratio),
            thickness.title(system): ranged_text(outcome.equivalent_mm, lambda mm: thickness.number(mm, system)),
            f"Cost of a {LANES[system]}": _cost_text(outcome, system),
        }
        for outcome in comparison.outcomes
    ]
    return pd.DataFrame(rows)


def _cost_text(outcome: Outcome, system: System) -> str:
    """The baseline's cost, and each other mix's change from it. Without prices, the change is that in tonnes."""
    length_km = _KM_IN_A_LANE[system]
    if outcome.against is None:
        cost = significant(outcome.cost.value * length_km, _COST_FIGURES)
        return "No price given" if math.isnan(cost) else f"{cost:,.0f}"
    if not math.isnan(outcome.cost_change.value):
        return ranged_text(outcome.cost_change.times(length_km), _signed)
    if outcome.trades_thickness:
        return ranged_text(outcome.tonnes_change_pct, lambda change: f"{_signed(change)}%") + " at equal prices"
    if math.isnan(outcome.cost_change_as_drawn):
        return "–"
    return f"{_signed(outcome.cost_change_as_drawn * length_km)} at the baseline's thickness"


def _signed(change: float) -> str:
    whole = half_up(change, 0) if abs(change) < 10**_COST_FIGURES else significant(change, _COST_FIGURES)
    return f"{whole:+,.0f}" if whole else "0"


def ratio_numbers(comparison: Comparison, system: System) -> pd.DataFrame:
    """The same as numbers, for a workbook."""
    thickness = quantity("equivalent_mm")
    rows = []
    for outcome in comparison.outcomes:
        figures = {
            title("fatigue_ratio"): outcome.fatigue_ratio,
            title("rutting_ratio"): outcome.rutting_ratio,
            thickness.title(system): outcome.equivalent_mm.times(thickness.unit(system).from_internal(1.0)),
            f"Cost of a {LANES[system]}": outcome.cost.times(_KM_IN_A_LANE[system]),
        }
        row: dict[str, object] = {"Mix": outcome.mix.name}
        for heading, figure in figures.items():
            headings = (heading, f"{heading}, 90% low", f"{heading}, 90% high")
            row |= dict(zip(headings, half_up(np.array(figure), 3), strict=True))
        rows.append(row)
    return pd.DataFrame(rows)


def as_built(comparison: Comparison, system: System) -> pd.DataFrame:
    """What each mix was taken to be, and what its voids and binder alone do to its fatigue life."""
    mixes = [outcome.mix for outcome in comparison.outcomes]
    table = pd.DataFrame({
        "mix_id": [mix.name for mix in mixes],
        "Modulus by": [mix.modulus.method for mix in mixes],
        "in_place_va_pct": [mix.va_pct for mix in mixes],
        "vbe_pct": [mix.vbe_pct for mix in mixes],
        "gmb": [mix.gmb for mix in mixes],
        COST: [mix.cost_per_tonne for mix in mixes],
        "Fatigue ratio from voids and binder": [_known(outcome.binder_ratio) for outcome in comparison.outcomes],
        "Subgrade life ratio (unconfirmed)": [ranged_text(outcome.subgrade_ratio) for outcome in comparison.outcomes],
    })  # fmt: skip
    return labelled(table, system)


def _known(ratio: float) -> str:
    return "Not known" if math.isnan(ratio) else ratio_text(ratio)


def by_season(comparison: Comparison, system: System) -> pd.DataFrame:
    """A row a mix and season."""
    names = season_names(len(comparison.section.air_c))
    table = pd.concat([outcome.seasons for outcome in comparison.outcomes], ignore_index=True)
    table.insert(1, "Season", names * len(comparison.outcomes))
    return labelled(table, system)


def layers(section: Section, system: System) -> pd.DataFrame:
    """From the top. A layer's own mix is given as the section names it."""
    table = pd.DataFrame({
        "Layer": section.names,
        "Mix": ["The mixes compared" if layer.is_compared else layer.mix for layer in section.layers],
        "layer_mm": np.array([layer.thickness_mm for layer in section.layers], dtype=float),
        "layer_mpa": np.array([layer.modulus_mpa for layer in section.layers], dtype=float),
        "poisson": [layer.poisson for layer in section.layers],
    })  # fmt: skip
    return labelled(table, system)


def designs(comparison: Comparison, verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """Each design against the mix that it was to match."""
    rows = [
        {
            "Design": outcome.mix.name,
            "Vbe as built (%)": quantity("vbe_pct").number(outcome.mix.vbe_pct),
            title("fatigue_ratio"): ranged_text(outcome.fatigue_ratio),
            title("rutting_ratio"): ranged_text(outcome.rutting_ratio),
            "Verdict": verdict_text(verdict),
        }
        for outcome, verdict in zip(comparison.others, verdicts, strict=True)
    ]
    return pd.DataFrame(rows)
