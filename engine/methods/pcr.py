"""Regression with interactions to third order, less its redundant terms (Ghasemi et al. 2019, equation 14)."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Floats

Term = tuple[int, ...]  # the inputs multiplied together; () is the constant


@dataclass(frozen=True)
class Polynomial:
    """A sum of products of distinct inputs. `eliminated` counts the terms that were dropped."""

    terms: tuple[Term, ...]
    coefficients: Floats
    eliminated: int

    def predict(self, inputs: Floats) -> Floats:
        """Its value for each row of (rows, inputs)."""
        return _columns(inputs, self.terms) @ self.coefficients


def _columns(inputs: Floats, terms: tuple[Term, ...]) -> Floats:
    return np.column_stack([inputs[:, list(term)].prod(axis=1) for term in terms])


def _triangle(columns: Floats) -> Floats:
    return np.asarray(np.linalg.qr(columns, mode="r"))


def _independent(columns: Floats, most: int) -> list[int]:
    """Columns that the earlier ones do not already span, so a lower-order term outlives its alias."""
    remainder = columns.copy()
    sizes = np.linalg.norm(columns, axis=0)
    kept: list[int] = []
    for column, size in enumerate(sizes):
        left = np.linalg.norm(remainder[:, column])
        if left > 1e-4 * size and len(kept) < most:
            kept.append(column)
            direction = remainder[:, column] / left
            remainder -= np.outer(direction, direction @ remainder)
    return kept


def fit_polynomial(inputs: Floats, target: Floats, order: int = 3) -> Polynomial:
    """Least squares, then backward elimination for as long as dropping a term lowers the BIC."""
    rows, width = inputs.shape
    terms = tuple(term for size in range(order + 1) for term in combinations(range(width), size))
    # A few mixes make the terms nearly dependent. The triangular factor stays accurate where normal equations do not.
    factor = _triangle(np.column_stack([_columns(inputs, terms), target]))
    kept = _independent(factor[:, :-1], most=max(1, rows // 2))
    while True:
        triangle = _triangle(factor[:, [*kept, -1]])
        inverse = np.linalg.inv(triangle[: len(kept), :-1])
        coefficients = inverse @ triangle[: len(kept), -1]
        rounding = 1e-18 * (target @ target) + 1e-300  # so that an exact fit has something to divide by
        squares = np.square(triangle[len(kept) :, -1]).sum() + rounding
        # What dropping each term but the constant would add to the sum of squares
        rises = (coefficients**2 / np.square(inverse).sum(axis=1))[1:]
        is_every_term_needed = not len(rises) or rows * np.log1p(rises.min() / squares) > np.log(rows)
        if is_every_term_needed:
            return Polynomial(tuple(terms[column] for column in kept), coefficients, len(terms) - len(kept))
        del kept[1 + int(rises.argmin())]
