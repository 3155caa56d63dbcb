"""Designs and batch sheets as tables for people."""

import pandas as pd

from ...asphalt.specifications.rounding import reported, reported_decimals
from ...design.aggregate import PROPERTIES
from ...design.batching import batch_of
from ...design.designs import Designs
from ...design.plant import ALL_PCT
from ...design.search.reasons import at_load
from ...glossary import COST, MODULUS, SHARE, quantity, sieve_name, sieve_opening
from ...quantities.rounding import half_up
from ...units import System
from ..text.map_statements import axis_title


def designs(found: Designs, system: System, only: str | None = None) -> pd.DataFrame:
    """The designs across the page, as a job-mix formula is laid out."""
    table = (found.only(only) if only else found.table).dropna(axis=1, how="all")
    sieves = [name for name in table if sieve_opening(name)]
    passing_everything = int((table[sieves] >= ALL_PCT).all().sum())
    sieves = sieves[max(passing_everything - 1, 0) :]  # of those, only the finest is shown
    shares = [name for name in table if name.startswith(SHARE) and table[name].any()]
    binder = ["virgin_grade", "blended_grade"] if "virgin_grade" in table else ["binder_grade"]
    grading = [] if found.brief.goal == "trials" else ["trial_blend"]
    recipe = [*shares, "pb_pct", "trial_pb_pct", *binder, "most_rap_pct", "g_star_kpa", "binder_phase_deg"]
    voids = ["vma_pct", "vma_low_pct", "vma_high_pct", "vfa_pct"]
    details = ["region", "binder_replacement_pct", *voids, *PROPERTIES, *sieves]

    def rows_of(*names: str) -> dict[str, list[str]]:
        return {axis_title(name, system): _cells(table[name], name, system) for name in names if name in table}

    rows = rows_of(COST, *grading, "predicted_mpa", "low_mpa", "high_mpa") | _chances(
        found, list(table["mix_id"]), system
    )
    rows |= rows_of("in_control_pct", *recipe, *details)
    return pd.DataFrame(list(rows.values()), list(rows), table["mix_id"].to_numpy())


def _cells(values: pd.Series, name: str, system: System) -> list[str]:
    if sieve_opening(name):  # as it is reported, and judged
        return [f"{each:.{reported_decimals(name)}f}" for each in reported(name, values.to_numpy(float))]
    return [each if isinstance(each, str) else quantity(name).number(each, system) for each in values]


def _chances(found: Designs, names: list[str], system: System) -> dict[str, list[str]]:
    """A row for each target that asks for a modulus: each design's chance of meeting it."""
    at_targets = found.at_targets[found.at_targets["mix_id"].isin(names)]
    count = len(found.brief.conditions)
    rows: dict[str, list[str]] = {}
    for number in range(count):
        chances = at_targets["in_window_pct"].iloc[number::count]
        heading = f"Chance {at_load(found.brief, number, system)} (%)"
        if heading in rows:  # two targets at one test condition
            heading = f"Chance of target {number + 1} (%)"
        if chances.notna().any():
            rows[heading] = _cells(chances, "in_window_pct", system)
    return rows


def formula(found: Designs, name: str, system: System) -> pd.DataFrame:
    """One design in two pairs of columns, to fit a page."""
    rows = designs(found, system, name).reset_index().set_axis(["", "Value"], axis=1)
    is_sieve = rows[""].str.startswith("Passing")
    halves = [rows[~is_sieve].reset_index(drop=True), rows[is_sieve].reset_index(drop=True).add_suffix(" ")]
    return pd.concat(halves, axis=1)


def at_targets(found: Designs, name: str, system: System) -> pd.DataFrame:
    """A row a target: what was wanted of one design, what is predicted, and the chance of meeting it."""
    modulus = quantity(MODULUS)
    rows = []
    for number, (_, row) in enumerate(found.at_targets[found.at_targets["mix_id"] == name].iterrows()):
        target = found.brief.conditions[number]
        wanted = {"about": target.e_star_mpa, "at least": target.min_mpa, "at most": target.max_mpa}
        rows.append({
            "Condition": at_load(found.brief, number, system).removeprefix("at "),
            "Wanted": ", ".join(f"{word} {modulus.number(value, system)}" for word, value in wanted.items() if value),
            modulus.title(system): modulus.number(row["predicted_mpa"], system),
            "90% interval": " to ".join(modulus.number(row[end], system) for end in ("low_mpa", "high_mpa")),
            "Margin (%)": quantity("window_margin_pct").number(row["window_margin_pct"]),
            "Chance of meeting it (%)": quantity("in_window_pct").number(row["in_window_pct"]),
        })  # fmt: skip
    return pd.DataFrame(rows)


def batch_sheet(found: Designs, name: str, mass_g: float, system: System) -> tuple[pd.DataFrame, pd.DataFrame]:
    """What to weigh, and the aggregate's part of it by sieve fraction."""
    batch = batch_of(found, name, mass_g)
    design = found.only(name).iloc[0]
    grade = design.get("virgin_grade", design.get("binder_grade", ""))
    binder = f"Virgin binder, {grade}" if grade else "Virgin binder"
    masses = pd.concat([batch.stockpiles_g, pd.Series({binder: batch.virgin_binder_g})])
    columns = {
        "Of the mix (%)": half_up(100 * masses.to_numpy() / mass_g, 2),
        "Mass (g)": half_up(masses.to_numpy(), 1),
        "Cumulative (g)": half_up(masses.to_numpy().cumsum(), 1),
    }
    sieves = [sieve_name(opening, system) if opening else "Pan" for opening in batch.retained_g.index]
    fractions = batch.retained_g.set_axis(pd.Index(sieves, name="Retained on (g)"))
    return pd.DataFrame(columns, masses.index).rename_axis("Material"), fractions.apply(half_up, args=(1,))
