"""Proportioning a mix: the grams of each material in a laboratory batch, and the rates of a plant's cold feeds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt.gradation import Gradation
from ..errors import InputError
from ..glossary import sieve_opening
from .designs import Designs


@dataclass(frozen=True, eq=False)
class Batch:
    """Masses are dry, and in grams."""

    stockpiles_g: pd.Series  # of each one that is used, with any binder that it carries
    virgin_binder_g: float
    retained_g: pd.DataFrame  # sieves down, in mm with 0 for the pan, and stockpiles across. RAP is batched whole.


def weigh(
    names: list[str], gradation: Gradation, shares: Floats, carried_binder: Floats, pb_pct: float, mass_g: float
) -> Batch:
    """A batch of `mass_g` of mix, of which `pb_pct` is binder.

    The first four arguments have an entry for each stockpile. `shares` are % of the aggregate, and `carried_binder`
    is the mass of binder that comes with a unit mass of the stockpile's aggregate, which is 0 except for RAP.
    """
    aggregate_g = mass_g * (1 - pb_pct / 100) * shares / 100
    stockpiles_g = pd.Series(aggregate_g * (1 + carried_binder), names)
    if stockpiles_g.sum() > mass_g * (1 + 1e-9):
        raise InputError("The RAP brings more binder than the mix is to have. Use less RAP, or more binder.")
    is_used = shares > 0
    is_sieved = is_used & (carried_binder == 0)
    retained = np.diff(100 - gradation.passing, prepend=0, append=100) / 100
    retained_g = pd.DataFrame(retained.T * aggregate_g, [*gradation.openings, 0.0], names).loc[:, is_sieved]
    return Batch(
        stockpiles_g=stockpiles_g[is_used],
        virgin_binder_g=float(mass_g - stockpiles_g.sum()),
        retained_g=retained_g[retained_g.sum(axis=1) > 0],
    )


@dataclass(frozen=True, eq=False)
class ColdFeeds:
    """Rates are in the unit of the production rate. The stockpiles are those of the batch, in its order."""

    dry: Floats  # with any binder that the stockpile carries
    wet: Floats  # as the belt scale weighs it
    virgin_binder: float

    @property
    def wet_shares_pct(self) -> Floats:
        """Each feed's share of all the wet feeds."""
        return np.asarray(100 * self.wet / self.wet.sum())


def cold_feeds(batch: Batch, moisture_pct: Floats, production_rate: float) -> ColdFeeds:
    """The feeds that make dry mix at `production_rate`, in the batch's proportions.

    `moisture_pct` is of each stockpile's dry mass, which for RAP includes its binder.
    """
    per_gram = production_rate / (batch.stockpiles_g.sum() + batch.virgin_binder_g)
    dry = batch.stockpiles_g.to_numpy() * per_gram
    return ColdFeeds(dry, dry * (1 + moisture_pct / 100), batch.virgin_binder_g * per_gram)


def batch_of(found: Designs, name: str, mass_g: float) -> Batch:
    """A batch of one design. A free gradation is weighed as a single stockpile, named "Aggregate"."""
    design = found.only(name).iloc[0]
    if found.brief.stockpiles:
        plant = found.plant
        return weigh(plant.names, plant.gradation, found.shares(name), plant.binder, design["pb_pct"], mass_g)
    openings = {column: opening for column in design.index if (opening := sieve_opening(column))}
    gradation = Gradation(tuple(openings.values()), design[list(openings)].to_numpy(float)[None])
    return weigh(["Aggregate"], gradation, np.array([100.0]), np.zeros(1), design["pb_pct"], mass_g)
