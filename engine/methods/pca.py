"""Principal components of the correlation matrix (Ghasemi et al. 2019, doi:10.3390/infrastructures4030053)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Mask

_NEGLIGIBLE = 1e-9


@dataclass(frozen=True)
class Pca:
    """Principal components, with the mean and standard deviation that standardise each input."""

    mean: Floats  # (inputs,)
    deviation: Floats  # (inputs,)
    eigenvalues: Floats  # (inputs,), falling
    vectors: Floats  # (inputs, components kept)

    @property
    def count(self) -> int:
        """How many components were kept."""
        return self.vectors.shape[1]

    @property
    def shares(self) -> Floats:
        """Each component's fraction of the total variance, whether it was kept or not."""
        return self.eigenvalues / self.eigenvalues.sum()

    @property
    def loadings(self) -> Floats:
        """The correlation of each input with each component."""
        return self.vectors * np.sqrt(self.eigenvalues[: self.count])

    @property
    def coefficients(self) -> Floats:
        """The paper's M, transposed: scores = inputs @ coefficients + constants, in the inputs' own units."""
        return self.vectors / self.deviation[:, None]

    @property
    def constants(self) -> Floats:
        """The paper's n."""
        return -self.mean @ self.coefficients

    def scores(self, inputs: Floats) -> Floats:
        """The (rows, inputs) as (rows, components kept)."""
        return (inputs - self.mean) @ self.coefficients


def varies(inputs: Floats) -> Mask:
    """Which columns are not constant."""
    return np.ptp(inputs, axis=0) > _NEGLIGIBLE * np.abs(inputs).max(axis=0)


def correlation(inputs: Floats) -> Floats:
    """The matrix of Pearson correlations between the columns of (rows, inputs)."""
    return np.atleast_2d(np.corrcoef(inputs, rowvar=False))


def count_correlated(matrix: Floats, threshold: float) -> int:
    """Off-diagonal entries larger in size than the threshold. As in the paper, each pair counts twice."""
    off_diagonal = matrix[~np.eye(len(matrix), dtype=bool)]
    return int((np.abs(off_diagonal) > threshold).sum())


def decompose(matrix: Floats, mean: Floats, deviation: Floats, count: int) -> Pca:
    """Keep `count` components of a correlation matrix, or as many as its rank allows."""
    eigenvalues, vectors = np.linalg.eigh(matrix)
    # eigh gives the smallest first, and rounding can leave that just below zero.
    eigenvalues = np.maximum(eigenvalues[::-1], 0)
    rank = int((eigenvalues > _NEGLIGIBLE).sum())
    kept = min(count, rank)
    vectors = vectors[:, ::-1][:, :kept]
    # An eigenvector's sign is arbitrary. Making its largest entry positive keeps plots the same on every machine.
    row_of_largest = np.abs(vectors).round(9).argmax(axis=0)
    largest = vectors[row_of_largest, np.arange(kept)]
    return Pca(mean, deviation, eigenvalues, vectors * np.sign(largest))


def fit_pca(inputs: Floats, count: int) -> Pca:
    """PCA of (rows, inputs). Set constant columns aside first: they have no correlation."""
    if not varies(inputs).all():
        raise ValueError("PCA needs every column to vary")
    return decompose(correlation(inputs), inputs.mean(axis=0), inputs.std(axis=0, ddof=1), count)
