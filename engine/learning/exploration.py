"""Correlation screening and PCA of a data set, for the explorer."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..asphalt.mix import Cases
from ..data.dataset import Dataset
from ..data.mixes import mix_names
from ..errors import InputError
from ..methods.mvee import Ellipsoid
from ..methods.pca import correlation, count_correlated
from .predictors.components import Components
from .region import enclose_scores
from .training.settings import Settings, choose_inputs

STRONG = 0.5  # the threshold of Ghasemi et al. (2019) for a correlation that matters


@dataclass(frozen=True)
class Exploration:
    """The principal components of a data set's inputs, with the rows that they came from."""

    components: Components
    values: Floats  # (rows, inputs)
    rows: pd.DataFrame  # the same rows of the data set, with `mix_id`

    @cached_property
    def correlation(self) -> pd.DataFrame:
        """Pearson's correlation between each pair of the inputs that vary."""
        names = self.components.used
        return pd.DataFrame(correlation(self.values[:, list(self.components.varying)]), names, names)

    @property
    def strong_pairs(self) -> int:
        """How many pairs of inputs are correlated more strongly than `STRONG`."""
        return count_correlated(self.correlation.to_numpy(), STRONG) // 2

    @property
    def kept_share(self) -> float:
        """The share of the inputs' variance, from 0 to 1, that the kept components hold."""
        return float(self.components.pca.shares[: self.components.pca.count].sum())

    @cached_property
    def scores(self) -> Floats:
        """Each row's place along the kept components, as (rows, components)."""
        return self.components.scores(self.values)

    @cached_property
    def ellipsoid(self) -> Ellipsoid:
        """The smallest ellipsoid around the scores."""
        return enclose_scores(self.components, self.values)

    def place(self, cases: Cases) -> Floats:
        """Other mixes along the kept components, as (cases, components). One that lacks an input is NaN."""
        return self.components.scores(self.components.inputs.matrix(cases))


def explore(dataset: Dataset, settings: Settings) -> Exploration:
    """PCA of the inputs that the settings choose, over the usable rows that have them all."""
    inputs = choose_inputs(dataset, settings).inputs
    values = inputs.matrix(dataset.cases)
    rows = np.flatnonzero(np.isfinite(values).all(axis=1) & dataset.usable)
    if len(inputs.names) < 2 or len(rows) < 3:
        raise InputError("PCA needs at least two inputs, and three rows that have them all.")
    table = dataset.table.assign(mix_id=mix_names(dataset.table)).iloc[rows]
    return Exploration(Components.fit(inputs, values[rows], settings.components), values[rows], table)
