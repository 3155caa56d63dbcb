"""Batch weights and cold feeds: the sheet for the laboratory and the plant, which is not submitted."""

import numpy as np
import pandas as pd

from ...design.batching import Batch, cold_feeds
from ...design.formula import Formula
from ...glossary import quantity, sieve_name, title
from ...quantities.rounding import half_up
from ...units import System
from ..reports.document import Report, Section
from ..text.statements import listed

_RATE = "production_t_per_h"


def report(formula: Formula, batch: Batch, production_t_per_h: float, system: System) -> Report:
    """`batch` holds the formula's materials, in their order."""
    mass_g = batch.stockpiles_g.sum() + batch.virgin_binder_g
    weighing = f"For {mass_g:,.0f} g of mix. Masses are dry, and RAP's includes its binder."
    sections = [Section("Batch weights", [weighing], _weights(formula, batch))]
    if formula.materials:
        sections.append(_feeds(formula, batch, production_t_per_h, system))
    if batch.retained_g.size:
        sections.append(_by_sieve(batch, system))
    lead = f"The mix has {quantity('pb_pct').text(formula.pb_pct)} binder in all, as its job-mix formula states."
    return Report(f"Batch weights and cold feeds: {formula.name}", lead, sections, formula.is_simulated)


def _materials(formula: Formula, batch: Batch) -> pd.Index:
    binder = f"Virgin binder, {formula.virgin_grade}" if formula.virgin_grade else "Virgin binder"
    return pd.Index([*batch.stockpiles_g.index, binder], name="Material")


def _weights(formula: Formula, batch: Batch) -> pd.DataFrame:
    masses = np.append(batch.stockpiles_g, batch.virgin_binder_g)
    cumulative = half_up(masses.cumsum(), 1)
    columns = {
        "Of the mix (%)": half_up(100 * masses / masses.sum(), 2),
        # From the rounded running total, so that weighing singly and cumulatively give the same batch
        "Mass (g)": half_up(np.diff(cumulative, prepend=0), 1),
        "Cumulative (g)": cumulative,
    }
    return pd.DataFrame(columns, _materials(formula, batch))


def _by_sieve(batch: Batch, system: System) -> Section:
    sieves = [sieve_name(opening, system) if opening else "Pan" for opening in batch.retained_g.index]
    fractions = pd.DataFrame(half_up(batch.retained_g.to_numpy().T, 1), batch.retained_g.columns, sieves)
    text = "Grams retained on each sieve, for stockpiles that are batched by fraction. RAP is weighed whole."
    return Section("Batch weights by sieve", [text], fractions.rename_axis("Retained (g)"))


def _feeds(formula: Formula, batch: Batch, production_t_per_h: float, system: System) -> Section:
    rate = quantity(_RATE)
    symbol = rate.unit(system).symbol
    moisture_pct = np.array([material.moisture_pct for material in formula.materials])
    feeds = cold_feeds(batch, np.nan_to_num(moisture_pct), rate.unit(system).from_internal(production_t_per_h))
    columns = {
        "Dry share (%)": half_up(np.array([*(each.share_pct for each in formula.materials), np.nan]), 2),
        title("moisture_pct"): half_up(np.append(moisture_pct, np.nan), 2),
        "Wet share (%)": half_up(np.append(feeds.wet_shares_pct, np.nan), 1),
        f"Dry rate ({symbol})": half_up(np.append(feeds.dry, feeds.virgin_binder), 2),
        f"Feed rate, wet ({symbol})": half_up(np.append(feeds.wet, feeds.virgin_binder), 2),
    }
    table = pd.DataFrame(columns, _materials(formula, batch))
    text = [
        f"For {rate.text(production_t_per_h, system)} of mix. Moisture is % of the dry mass. Dry shares are of the "
        "aggregate alone. Wet shares and rates are of all that is on the belts, with the RAP's binder."
    ]
    if unknown := [material.name for material in formula.materials if np.isnan(material.moisture_pct)]:
        which = "any stockpile" if len(unknown) == len(moisture_pct) else listed(unknown)
        text.append(f"No moisture has been entered for {which}, so those feeds are not corrected.")
    return Section("Cold feeds", text, table)
