"""Designs, checks and batch sheets as tables for people."""

import numpy as np
import pandas as pd

from ...design.designs import Designs
from ...design.search.reasons import at_load
from ...design.stockpiles import Stockpile
from ...glossary import COST, MODULUS, SHARE, quantity, sieve_name, sieve_opening, title
from ...units import System
from ...what_if.many_mixes import Screened
from .data_tables import labelled

_STOCKPILE_PROPERTIES = (COST, "min_pct", "max_pct", "gsb", "gse", "absorption_pct", "pb_pct", "binder_grade")
_VERDICTS = {True: "✓ Pass", False: "✗ Fail"}


def designs(found: Designs, system: System, only: str | None = None) -> pd.DataFrame:
    """The designs across the page, as a job-mix formula is laid out."""
    table = (found.only(only) if only else found.table).dropna(axis=1, how="all")
    sieves = [name for name in table if sieve_opening(name)]
    sieves = sieves[max(int((table[sieves] == 100).all().sum()) - 1, 0) :]
    shares = [name for name in table if name.startswith(SHARE) and table[name].any()]
    binder = ["virgin_grade", "blended_grade"] if "virgin_grade" in table else ["binder_grade"]
    names = [
        COST, *shares, "pb_pct", *binder, "g_star_kpa", "binder_phase_deg", "binder_replacement_pct", "predicted_mpa",
        "low_mpa", "high_mpa", "region", "in_control_pct", "vma_pct", "vfa_pct", *sieves,
    ]  # fmt: skip
    names = list(filter(table.columns.__contains__, names))
    rows = [
        [each if isinstance(each, str) else quantity(name).number(each, system) for each in table[name]]
        for name in names
    ]
    labels = [f"Share of {title(name)}" if name in shares else title(name, system) for name in names]
    return pd.DataFrame(rows, labels, table["mix_id"].to_numpy())


def formula(found: Designs, name: str, system: System) -> pd.DataFrame:
    """One design in two pairs of columns, to fit a page."""
    rows = designs(found, system, name).reset_index().set_axis(["", "Value"], axis=1)
    is_sieve = rows[""].str.startswith("Passing")
    halves = [rows[~is_sieve].reset_index(drop=True), rows[is_sieve].reset_index(drop=True).add_suffix(" ")]
    return pd.concat(halves, axis=1)


def at_targets(found: Designs, name: str, system: System) -> pd.DataFrame:
    modulus, rows = quantity(MODULUS), []
    for number, (_, row) in enumerate(found.at_targets[found.at_targets["mix_id"] == name].iterrows()):
        target = found.brief.targets[number]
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
    """What to weigh, and the same by sieve fraction. A free gradation has only the second."""
    design = found.only(name).iloc[0]
    binder = f"Virgin binder, {design.get('virgin_grade', design.get('binder_grade', ''))}".rstrip(", ")
    if found.brief.stockpiles:
        masses, virgin = found.plant.batch(found.shares(name), design["pb_pct"], mass_g)
        fractions = found.plant.fractions(masses)
    else:
        virgin, passing = (
            mass_g * design["pb_pct"] / 100,
            design[[each for each in design.index if sieve_opening(each)]],
        )
        masses = pd.Series({"Aggregate": mass_g - virgin})
        retained = -np.diff(passing.to_numpy(float), prepend=100, append=0) / 100 * masses.iloc[0]
        fractions = pd.DataFrame({"Aggregate": retained}, [*map(sieve_opening, passing.index), 0.0])[retained > 0]
    masses = pd.concat([masses, pd.Series({binder: virgin})])
    columns = {
        "Of the mix (%)": (100 * masses / mass_g).round(2),
        "Mass (g)": masses.round(1),
        "Cumulative (g)": masses.cumsum().round(1),
    }
    fractions.index = pd.Index(
        [sieve_name(each, system) if each else "Pan" for each in fractions.index], name="Retained on (g)"
    )
    return pd.DataFrame(columns).rename_axis("Material"), fractions.round(1)


def stockpiles(piles: tuple[Stockpile, ...], system: System) -> pd.DataFrame:
    """A stockpile a row, under headings that the reader knows. Those that start with SD give its variability."""
    rows = []
    for pile in piles:
        row = {title(name, system): getattr(pile, name) for name in _STOCKPILE_PROPERTIES}
        if pile.cost_per_tonne:
            row[title(COST, system)] = round(quantity(COST).unit(system).from_internal(pile.cost_per_tonne), 4)
        rows.append({"Stockpile": pile.name} | row)
    columns = [pd.DataFrame(rows)]
    for lead, table in (("", "passing"), ("SD ", "deviation")):
        by_sieve = pd.DataFrame([getattr(pile, table) for pile in piles]).rename(columns=float)
        by_sieve = by_sieve.sort_index(axis=1, ascending=False)
        columns.append(by_sieve.set_axis([lead + sieve_name(each, system) for each in by_sieve], axis=1))
    return pd.concat(columns, axis=1).dropna(axis=1, how="all")


def checks(judged: pd.DataFrame, system: System) -> pd.DataFrame:
    def described(row: pd.Series) -> dict[str, str]:
        declared = quantity(row["rule"], system)
        low, high, value, margin = (declared.number(row[name]) for name in ("low", "high", "value", "margin"))
        if "–" in (low, high):
            limits = low if low == high else f"at most {high}" if low == "–" else f"at least {low}"
        else:
            limits = low if low == high else f"{low} to {high}"
        is_open = pd.isna(row["passed"])
        result = f"? {row['note'] or 'Not judged'}" if is_open else _VERDICTS[row["passed"]]
        limits += " (unconfirmed)" * ("unconfirmed" in row["note"])
        mix = {"Mix": row["mix_id"]} if "mix_id" in row else {}
        return mix | {
            "Rule": declared.title(system),
            "Value": value,
            "Limits": limits,
            "Margin": margin,
            "Result": result,
        }

    return pd.DataFrame([described(row) for _, row in judged.iterrows()])


def checks_side_by_side(judged: pd.DataFrame, system: System) -> pd.DataFrame:
    """For mixes of one size, which share their rules."""
    table = checks(judged, system)
    table["Cell"] = (table["Result"].str[0] + " " + table["Value"] + " (" + table["Margin"] + ")").mask(
        table["Margin"] == "–", table["Result"]
    )
    shared = table.drop_duplicates("Rule").set_index("Rule")
    cells = table.pivot(index="Rule", columns="Mix", values="Cell").loc[shared.index, table["Mix"].unique()]
    return pd.concat([shared["Limits"], cells], axis=1)


def screened(found: Screened, standard: str, system: System) -> pd.DataFrame:
    """The answers first."""
    first = [name for name in ("mix_id", "predicted_mpa", "low_mpa", "high_mpa", "region") if name in found.table]
    table = labelled(found.table[[*first, *found.table.columns.drop(first)]], system)
    table.insert(len(first), standard, found.verdicts, allow_duplicates=True)
    return table
