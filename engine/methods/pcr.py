"""Regression with interactions to third order, less its redundant terms (Ghasemi et al. 2019, equation 14)."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats

Term = tuple[int, ...]  # the inputs multiplied together; () is the constant


@dataclass(frozen=True)
class Polynomial:
    terms: tuple[Term, ...]
    coefficients: Floats
    eliminated: int

    def predict(self, inputs: Floats) -> Floats:
        return _columns(inputs, self.terms) @ self.coefficients


def _columns(inputs: Floats, terms: tuple[Term, ...]) -> Floats:
    return np.column_stack([inputs[:, list(term)].prod(axis=1) for term in terms])


def _independent(gram: Floats, most: int) -> list[int]:
    """Columns that the earlier ones do not already span, so a lower-order term outlives its alias."""
    remainder = gram.copy()
    kept: list[int] = []
    for column in range(len(gram)):
        if remainder[column, column] > 1e-8 * gram[column, column] and len(kept) < most:
            kept.append(column)
            remainder -= np.outer(remainder[column], remainder[column]) / remainder[column, column]
    return kept


def fit_polynomial(inputs: Floats, target: Floats, order: int = 3) -> Polynomial:
    """Least squares, then backward elimination for as long as dropping a term lowers the BIC."""
    rows, width = inputs.shape
    terms = tuple(term for size in range(order + 1) for term in combinations(range(width), size))
    columns = _columns(inputs, terms)
    gram, moments = columns.T @ columns, columns.T @ target
    kept = _independent(gram, most=max(1, rows // 2))
    inverse = np.linalg.inv(gram[np.ix_(kept, kept)])
    coefficients = inverse @ moments[kept]
    squares = max(np.square(target - columns[:, kept] @ coefficients).sum(), 1e-18 * (target @ target), 1e-300)
    while len(kept) > 1:
        rises = coefficients**2 / np.diag(inverse)
        weakest = 1 + int(rises[1:].argmin())
        if rows * np.log1p(rises[weakest] / squares) > np.log(rows):
            break
        squares += rises[weakest]
        pivot = inverse[weakest] / inverse[weakest, weakest]
        coefficients = np.delete(coefficients - pivot * coefficients[weakest], weakest)
        inverse = np.delete(np.delete(inverse - np.outer(pivot, inverse[weakest]), weakest, 0), weakest, 1)
        del kept[weakest]
    return Polynomial(tuple(terms[column] for column in kept), coefficients, len(terms) - len(kept))
