"""Stockpiles as tables for people."""

import pandas as pd

from ...design.stockpiles import BY_SIEVE, PROPERTIES, Stockpile
from ...glossary import COST, quantity, sieve_name, title
from ...units import System


def sheet(piles: tuple[Stockpile, ...], system: System) -> pd.DataFrame:
    """A stockpile a row, as the grid has them, under headings that the reader knows."""
    properties = pd.DataFrame([{name: getattr(pile, name) for name in PROPERTIES} for pile in piles])
    properties[COST] = quantity(COST).unit(system).from_internal(properties[COST].astype(float)).round(4)
    by_sieve = {}
    for table, lead in BY_SIEVE.items():
        values = pd.DataFrame([getattr(pile, table) for pile in piles]).rename(columns=float)
        values = values.sort_index(axis=1, ascending=False)
        by_sieve[table] = values.set_axis([lead + sieve_name(opening, system) for opening in values], axis=1)
    parts = [
        pd.DataFrame({"Stockpile": [pile.name for pile in piles]}),
        by_sieve["passing"],
        properties.rename(columns=lambda name: title(name, system)),
        by_sieve["deviation"],
    ]
    return pd.concat(parts, axis=1).dropna(axis=1, how="all")


def gravities(piles: tuple[Stockpile, ...]) -> pd.DataFrame:
    """The gravities that blends are worked out with, and where each Gse came from."""
    rows = [
        {
            "Stockpile": pile.name,
            "Gse": quantity("gse").number(pile.effective_gravity),
            "From": _source_of_gse(pile),
        }
        for pile in piles
    ]
    return pd.DataFrame(rows)


def _source_of_gse(pile: Stockpile) -> str:
    if pile.gse:
        return "Your Gse"
    return "Gsa" if pile.gsa else "Absorption"
