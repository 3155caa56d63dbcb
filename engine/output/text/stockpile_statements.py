"""Sentences about a plant's stockpiles."""

from ...design.stockpiles import Stockpile

GSE_ESTIMATE = "Where no Gse is given, it is estimated as Gsb + 0.8 (Gsa - Gsb), by AASHTO R 35 (unconfirmed)."


def plant_text(piles: tuple[Stockpile, ...]) -> str:
    """How many stockpiles there are, and which lack the price that the cheapest blend needs."""
    raps = sum(bool(pile.pb_pct) for pile in piles)
    count = "1 stockpile" if len(piles) == 1 else f"{len(piles)} stockpiles"
    of_rap = f", {raps} of them RAP" if raps else ""
    text = f"This project's designs are blended from {count}{of_rap}."
    unpriced = [pile.name for pile in piles if pile.cost_per_tonne is None]
    if len(unpriced) == len(piles):
        return f"{text} Give their costs to find the cheapest blend."
    if unpriced:
        return f"{text} The cheapest blend needs the cost of {', '.join(unpriced)}."
    return text
