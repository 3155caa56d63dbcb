"""Standard constrained problems. The g-numbered ones and their optima are from the CEC 2006 suite (Liang et al.)."""

import numpy as np


def g01(x):
    objective = 5 * sum(x[:4]) - 5 * sum(x[:4] ** 2) - sum(x[4:])
    return objective, [
        2 * x[0] + 2 * x[1] + x[9] + x[10] - 10,
        2 * x[0] + 2 * x[2] + x[9] + x[11] - 10,
        2 * x[1] + 2 * x[2] + x[10] + x[11] - 10,
        *(x[9 + i] - 8 * x[i] for i in range(3)),
        *(x[9 + i] - 2 * x[3 + 2 * i] - x[4 + 2 * i] for i in range(3)),
    ]


def g04(x):
    u = 85.334407 + 0.0056858 * x[1] * x[4] + 0.0006262 * x[0] * x[3] - 0.0022053 * x[2] * x[4]
    v = 80.51249 + 0.0071317 * x[1] * x[4] + 0.0029955 * x[0] * x[1] + 0.0021813 * x[2] ** 2
    w = 9.300961 + 0.0047026 * x[2] * x[4] + 0.0012547 * x[0] * x[2] + 0.0019085 * x[2] * x[3]
    objective = 5.3578547 * x[2] ** 2 + 0.8356891 * x[0] * x[4] + 37.293239 * x[0] - 40792.141
    return objective, [u - 92, -u, v - 110, 90 - v, w - 25, 20 - w]


def g06(x):
    return (x[0] - 10) ** 3 + (x[1] - 20) ** 3, [
        100 - (x[0] - 5) ** 2 - (x[1] - 5) ** 2,
        (x[0] - 6) ** 2 + (x[1] - 5) ** 2 - 82.81,
    ]


def g08(x):
    objective = -(np.sin(2 * np.pi * x[0]) ** 3) * np.sin(2 * np.pi * x[1]) / (x[0] ** 3 * (x[0] + x[1]))
    return objective, [x[0] ** 2 - x[1] + 1, 1 - x[0] + (x[1] - 4) ** 2]


def g09(x):
    objective = (
        (x[0] - 10) ** 2 + 5 * (x[1] - 12) ** 2 + x[2] ** 4 + 3 * (x[3] - 11) ** 2 + 10 * x[4] ** 6
        + 7 * x[5] ** 2 + x[6] ** 4 - 4 * x[5] * x[6] - 10 * x[5] - 8 * x[6]
    )  # fmt: skip
    return objective, [
        2 * x[0] ** 2 + 3 * x[1] ** 4 + x[2] + 4 * x[3] ** 2 + 5 * x[4] - 127,
        7 * x[0] + 3 * x[1] + 10 * x[2] ** 2 + x[3] - x[4] - 282,
        23 * x[0] + x[1] ** 2 + 6 * x[5] ** 2 - 8 * x[6] - 196,
        4 * x[0] ** 2 + x[1] ** 2 - 3 * x[0] * x[1] + 2 * x[2] ** 2 + 5 * x[5] - 11 * x[6],
    ]


def g24(x):
    return -x[0] - x[1], [
        -2 * x[0] ** 4 + 8 * x[0] ** 3 - 8 * x[0] ** 2 + x[1] - 2,
        -4 * x[0] ** 4 + 32 * x[0] ** 3 - 88 * x[0] ** 2 + 96 * x[0] + x[1] - 36,
    ]


def plane_in_ball(x):
    """The least sum of eight coordinates in the unit ball is -sqrt(8), by Cauchy-Schwarz."""
    return sum(x), [sum(x**2) - 1]


# function, lower bounds, upper bounds, optimum
PROBLEMS = [
    (g01, [0] * 13, [1] * 9 + [100] * 3 + [1], -15.0),
    (g04, [78, 33, 27, 27, 27], [102, 45, 45, 45, 45], -30665.5387),
    (g06, [13, 0], [100, 100], -6961.8139),
    (g08, [1e-3, 1e-3], [10, 10], -0.095825),
    (g09, [-10] * 7, [10] * 7, 680.63006),
    (g24, [0, 0], [3, 4], -5.508013),
    (plane_in_ball, [-1] * 8, [1] * 8, -np.sqrt(8)),
]


def batched(function):
    def problem(points):
        objective, constraints = function(np.moveaxis(points, -1, 0))
        return objective, np.maximum(constraints, 0).sum(axis=0)

    return problem
