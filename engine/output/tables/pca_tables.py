"""Tables for the PCA explorer."""

import pandas as pd

from ...learning.exploration import Exploration
from ..figures.pca_figures import component_names


def eigenvalues(exploration: Exploration) -> pd.DataFrame:
    """A row a principal component, with its share of the variance."""
    pca = exploration.components.pca
    columns = {
        "Eigenvalue": pca.eigenvalues.round(3),
        "Share (%)": (100 * pca.shares).round(2),
        "Cumulative (%)": (100 * pca.shares.cumsum()).round(2),
    }
    return pd.DataFrame(columns, component_names(len(pca.shares)))
