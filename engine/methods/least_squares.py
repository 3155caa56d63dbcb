"""Many small nonlinear least-squares fits at once.

SciPy fits one curve a call, which takes seconds over a few hundred mixes or binders. Here all advance together.
The method is that of Marquardt (1963). J is the Jacobian of the residuals e with respect to the parameters.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints

# Each row's own parameters, as (parameters, rows) -> that row's value
RowFunction = Callable[[Floats], Floats]

_NUDGE = 1e-6  # the step of a forward difference; parameters are expected to be near 1 in size
_MOST_ITERATIONS = 80
_FIRST_DAMPING = 1e-3


@dataclass(frozen=True)
class GroupFit:
    """The fitted parameters of each group, and what is left of each row."""

    parameters: Floats  # (groups, parameters)
    information: Floats  # (groups, parameters, parameters): J'J at the solution, without the prior
    residuals: Floats  # (rows,)


def slopes_of(function: RowFunction, parameters: Floats, values: Floats) -> Floats:
    """The forward-difference Jacobian, as (parameters, rows), given the function's values at the parameters."""
    steps = _NUDGE * np.eye(len(parameters))[:, :, None]
    return np.array([(function(parameters + step) - values) / _NUDGE for step in steps])


def normal_equations(slopes: Floats, errors: Floats, group: Ints, count: int) -> tuple[Floats, Floats]:
    """Each group's J'J, as (groups, parameters, parameters), and J'e, as (groups, parameters)."""
    information = np.empty((count, len(slopes), len(slopes)))
    for row, column in zip(*np.tril_indices(len(slopes)), strict=True):
        sum_by_group = np.bincount(group, weights=slopes[row] * slopes[column], minlength=count)
        information[:, row, column] = sum_by_group
        information[:, column, row] = sum_by_group
    gradients = [np.bincount(group, weights=slope * errors, minlength=count) for slope in slopes]
    return information, np.column_stack(gradients)


def fit_groups(
    residuals: RowFunction, group: Ints, prior: Floats, precision: Floats, tolerance: float = 1e-7
) -> GroupFit:
    """For each group, minimise sum(residual^2) + (p - prior)' precision (p - prior) by Levenberg-Marquardt.

    `group` numbers the rows from 0. `prior`, (groups, parameters), is also the starting point. A group has
    settled when a step changes its cost by less than the fraction `tolerance`.
    """
    count, width = prior.shape

    def cost_of(parameters: Floats) -> tuple[Floats, Floats]:
        """Each row's residual, and each group's cost."""
        errors = residuals(parameters.T[:, group])
        misfit = np.bincount(group, weights=errors**2, minlength=count)
        offset = parameters - prior
        penalty = ((offset @ precision) * offset).sum(axis=1)
        return errors, misfit + penalty

    parameters = prior.copy()
    damping = np.full(count, _FIRST_DAMPING)
    settled = np.zeros(count, dtype=bool)
    errors, cost = cost_of(parameters)
    for _ in range(_MOST_ITERATIONS):
        slopes = slopes_of(residuals, parameters.T[:, group], errors)
        information, gradient = normal_equations(slopes, errors, group, count)
        gradient = gradient + (parameters - prior) @ precision
        # Damping enlarges the diagonal, which shortens the step and turns it downhill.
        hessian = (information + precision) * (1 + damping[:, None, None] * np.eye(width))
        trial = parameters - np.linalg.solve(hessian, gradient[..., None])[..., 0]
        with np.errstate(all="ignore"):  # a wild step gives NaN, and is turned down like any other bad one
            trial_errors, trial_cost = cost_of(trial)
        # A settled group stays put, so its answer does not depend on what it is fitted beside.
        better = (trial_cost < cost) & ~settled
        settled |= np.abs(cost - trial_cost) <= tolerance * cost + 1e-14
        parameters[better] = trial[better]
        cost[better] = trial_cost[better]
        errors = np.where(better[group], trial_errors, errors)
        damping = np.where(better, damping / 10, damping * 10)
        if settled.all():
            break
    return GroupFit(parameters, information, errors)
