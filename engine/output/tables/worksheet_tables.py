"""The blend worksheet, and mixes side by side."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from ...asphalt.bailey import packing_of
from ...asphalt.specifications.rounding import reported, reported_decimals
from ...design.aggregate import PROPERTIES
from ...design.candidate import Candidate
from ...design.stockpiles import Stockpile
from ...glossary import COST, MODULUS, SHARE, quantity, sieve_column, sieve_name, title
from ...units import System
from ..text.check_statements import tally_text
from ..text.worksheet_statements import blended_grade_text, condition_text, modulus_text
from . import check_tables

OF_THE_BLEND = ("Blend", "Limits", "Result")
_SHORT_NAMES = {
    "faa_pct": "Fine angularity (%)",
    "crushed_one_pct": "Crushed, 1 face (%)",
    "crushed_two_pct": "Crushed, 2 faces (%)",
    "flat_elongated_pct": "Flat, elongated (%)",
}
_ALL_PCT = 100.0
_ROUGHLY = "≈"


def sheet(mix: Candidate, system: System) -> pd.DataFrame:
    """Sieves and then properties down, and the stockpiles across, followed by `OF_THE_BLEND`. The cells are text."""
    piles = mix.brief.stockpiles
    judged = check_tables.checks(mix.checks, system).set_axis(mix.checks["rule"].to_numpy())
    judged = judged[~judged.index.duplicated()]
    rows = {}

    def add(heading: str, name: str, of_piles: list[str], of_blend: str) -> None:
        verdict = (
            judged.loc[name, ["Value", "Limits", "Result"]].tolist() if name in judged.index else [of_blend, "", ""]
        )
        if of_blend.startswith(_ROUGHLY):
            verdict[0] = of_blend
        rows[heading] = [*of_piles, *verdict]

    for opening in _sieves_shown([mix]):
        given = [pile.passing.get(f"{opening:g}") for pile in piles]
        cells = ["" if each is None else f"{each:g}" for each in given]
        add(sieve_name(opening, system), sieve_column(opening), cells, _passing_text(mix, opening))
    for name in ("gsb", "gse", *PROPERTIES):
        cells = [_property_text(pile, name, system) for pile in piles]
        if any(cells):
            add(_SHORT_NAMES.get(name, title(name, system)), name, cells, quantity(name).number(mix[name], system))
    if any(costs := [_property_text(pile, COST, system) for pile in piles]):
        rows[title(COST, system)] = [*costs, "", "", ""]  # the mix's cost has its binder's too, and stands apart
    return pd.DataFrame(list(rows.values()), list(rows), [*(pile.name for pile in piles), *OF_THE_BLEND])


def whole_sheet(mix: Candidate, system: System) -> pd.DataFrame:
    """For a spreadsheet: the shares, the sheet and the figures, with numbers as numbers."""
    body = sheet(mix, system)
    shares = [*(f"{share:.6g}" for share in mix.shares), "100", "", ""]
    blank = [""] * len(mix.shares)
    below = [[name, *blank, text, "", ""] for name, text in (_binder(mix) | figures(mix, system)).items()]
    rows = [["Share (%)", *shares], *([name, *cells] for name, *cells in body.itertuples()), *below]
    cells = [[_as_number(cell) for cell in row] for row in rows]
    table = pd.DataFrame(cells, dtype=object)
    # A stockpile may have the name of one of the blend's columns.
    names = [f"{name} " if name in OF_THE_BLEND else name for name in mix.plant.names]
    return table.set_axis(["", *names, *OF_THE_BLEND], axis=1)


def figures(mix: Candidate, system: System) -> dict[str, str]:
    """What is known of the whole mix, by heading."""
    found = {}
    if np.isfinite(mix[COST]):
        found[f"Cost of the mix ({quantity(COST).unit(system).symbol})"] = quantity(COST).number(mix[COST], system)
    for number in range(len(mix.brief.conditions)):
        heading = f"{title(MODULUS, system)} {condition_text(mix.brief, number, system)}"
        found[heading] = modulus_text(mix, number, system)
    if mix.brief.stockpiles:
        found["Chance in control (%)"] = quantity("in_control_pct").number(mix["in_control_pct"])
        found["Blended grade"] = blended_grade_text(mix)
        found["First trial binder (%)"] = quantity("pb_pct").number(mix.trial_pb_pct)
    return found


def checks_in_short(mix: Candidate, system: System) -> dict[str, str]:
    """For a narrow column: each value and verdict, by its rule and limits. Those outside their limits come first."""
    broken_first = mix.checks.sort_values("margin", key=lambda margin: ~(margin < 0), kind="stable")
    lines = {}
    for _, row in check_tables.checks(broken_first, system).iterrows():
        verdict = row["Result"].partition(":")[0]
        lines[f"{row['Rule']}, {row['Limits']}"] = verdict if row["Value"] == "–" else f"{row['Value']} {verdict}"
    return lines


def bailey(mix: Candidate) -> dict[str, str]:
    """The Bailey ratios of its own grading, by heading, each with the range that is advised."""
    packing = packing_of(mix.case.mix.gradation, mix.brief.nmas_mm, mix.brief.standard.method)
    return {
        f"Bailey {name} ({low:.2f} to {high:.2f})": f"{value:.2f}"
        for name, (value, low, high) in packing.ratios.items()
        if np.isfinite(value)
    }


def recipe(mix: Candidate) -> dict[str, str]:
    """The shares that are not zero, and the binder."""
    shares = mix.blend.shares if mix.brief.stockpiles else {}
    return {f"{name} (%)": quantity(SHARE).number(share) for name, share in shares.items() if share} | _binder(mix)


def side_by_side(mixes: Mapping[str, Candidate], system: System) -> pd.DataFrame:
    """A column for each blend of one plant: its recipe, its figures and verdicts, and its gradation."""
    blends = list(mixes.values())
    used = [name for name in blends[0].plant.columns if any(mix[name] for mix in blends)]
    properties = [name for name in ("gsb", "vma_pct", *PROPERTIES) if any(np.isfinite(mix[name]) for mix in blends)]
    sieves = _sieves_shown(blends)
    columns = {}
    for name, mix in mixes.items():
        failed = set(mix.checks.loc[mix.checks["margin"] < 0, "rule"])
        cells = {f"Share of {title(each)}": quantity(each).number(mix[each]) for each in used}
        cells |= _binder(mix) | figures(mix, system) | {"Checks": tally_text(mix.checks)}
        values = {each: quantity(each).number(mix[each], system) for each in properties}
        values |= {sieve_column(opening): _passing_text(mix, opening) for opening in sieves}
        cells |= {title(each, system): f"{text} ✗" if each in failed else text for each, text in values.items()}
        columns[name] = cells
    return pd.DataFrame(columns)


def _binder(mix: Candidate) -> dict[str, str]:
    content = {title("pb_pct"): quantity("pb_pct").number(mix["pb_pct"])}
    return content | {"Virgin binder": mix.grade} if mix.grade else content


def _sieves_shown(mixes: list[Candidate]) -> list[float]:
    """Those that the specification limits, and those that a stockpile gives and something is retained on."""
    plant = mixes[0].plant
    given = {float(opening) for pile in plant.brief.stockpiles for opening in pile.passing}
    openings = sorted({*given, *plant.control_points}, reverse=True)
    pass_all = [opening for opening in openings if (plant.gradation.at(opening) == _ALL_PCT).all()]
    return [opening for opening in openings if opening not in pass_all or opening in plant.control_points]


def _passing_text(mix: Candidate, opening_mm: float) -> str:
    """As agencies report it. A sieve that some stockpile lacks is read off the curve, and says so."""
    name = sieve_column(opening_mm)
    if np.isnan(mix[name]):
        return "–"
    text = f"{reported(name, mix[name]):.{reported_decimals(name)}f}"
    is_measured = opening_mm in mix.case.mix.gradation.openings and opening_mm not in mix.plant.estimated_mm
    return text if is_measured else f"{_ROUGHLY} {text}"


def _property_text(pile: Stockpile, name: str, system: System) -> str:
    value = pile.effective_gravity if name == "gse" else getattr(pile, name)
    return "" if value is None else quantity(name).number(value, system)


def _as_number(text: str) -> float | str:
    is_number = text.removeprefix("-").replace(".", "", 1).isdecimal()
    return float(text) if is_number else text
