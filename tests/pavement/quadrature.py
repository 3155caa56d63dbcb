"""Burmister's integrals by adaptive quadrature, with one full linear system at each wavenumber.

It shares no code with the product. Its strains come from the stresses by Hooke's law, with each layer's four constants
written about the surface.
"""

import numpy as np
from scipy.integrate import quad
from scipy.special import j0, j1


def _quantities(m, z, top, bottom, modulus, nu):
    """Rows: vertical stress, shear stress, vertical and radial displacement, and the sum of the horizontal stresses."""
    up = np.exp(-m * (bottom - z))
    down = np.exp(-m * (z - top))
    x = m * z
    c = (1 + nu) / modulus
    rows = [
        [-1, -1, 1 - 2 * nu - x, -(1 - 2 * nu + x)],
        [1, -1, 2 * nu + x, 2 * nu - x],
        [-c, c, c * (2 - 4 * nu - x), c * (2 - 4 * nu + x)],
        [c, c, c * (1 + x), -c * (1 - x)],
        [1, 1, 1 + x + 4 * nu, -(1 - x) - 4 * nu],
    ]
    return np.array(rows) * [up, down, up, down]


def strain(thickness, modulus, poisson, layer, depth, radius, pressure, kind, offset=0.0, tolerance=1e-6):
    """`kind` is vertical, radial or tangential, and `depth` is from the top of the layer. Tension is positive."""
    levels = np.concatenate([[0], np.cumsum(thickness), [np.inf]])
    count = len(modulus)
    z = levels[layer] + depth
    kept = [*range(4 * count - 4), 4 * count - 3, 4 * count - 1]  # nothing grows with depth in the half-space

    def at(m, place, level):
        return _quantities(m, level, levels[place], levels[place + 1], modulus[place], poisson[place])

    def integrand(m):
        system = np.zeros((4 * count - 2, 4 * count))
        system[:2, :4] = at(m, 0, 0.0)[:2]
        for place in range(count - 1):
            rows = slice(2 + 4 * place, 6 + 4 * place)
            system[rows, 4 * place : 4 * place + 4] = at(m, place, levels[place + 1])[:4]
            system[rows, 4 * place + 4 : 4 * place + 8] = -at(m, place + 1, levels[place + 1])[:4]
        constants = np.zeros(4 * count)
        constants[kept] = np.linalg.solve(system[:, kept], -np.eye(4 * count - 2)[0])
        normal, _, _, radial, horizontal = at(m, layer, z) @ constants[4 * layer : 4 * layer + 4]
        hoop = j1(m * offset) / (m * offset) if offset else 0.5
        kernels = {
            "vertical": (normal - poisson[layer] * horizontal) / modulus[layer] * j0(m * offset),
            "radial": radial * (j0(m * offset) - hoop),
            "tangential": radial * hoop,
        }
        return pressure * radius * j1(m * radius) * kernels[kind]

    end = 25 / z
    return quad(integrand, 0, end, points=[end / 100, end / 10], limit=2000, epsabs=1e-12, epsrel=tolerance)[0]


def random_structure(rng, count):
    """Thicknesses from 20 to 600 mm and moduli from 20 to 40,000 MPa in any order, even in their logarithms."""
    thickness = np.exp(rng.uniform(np.log(20), np.log(600), count - 1))
    modulus = np.exp(rng.uniform(np.log(20), np.log(40_000), count))
    return thickness, modulus, rng.choice([0.15, 0.25, 0.35, 0.4, 0.45, 0.5], count)
