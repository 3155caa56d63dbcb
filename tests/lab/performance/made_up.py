"""Curves of straight lines, with their results worked out by hand."""

import math

import numpy as np

# A triangle that peaks at 16 kN and 4 mm, and ends at 12 mm: 96 J, a slope of 2 kN/mm, and l75 of 6 mm.
TRAVEL = np.linspace(0, 12, 601)
LOAD = np.interp(TRAVEL, [0, 4, 12], [0, 16, 0])
CT = (6 / 150) * (96e6 / (62 * 150)) / 2
STRENGTH = 2000 * 16000 / (math.pi * 62 * 150)

# 2.0 + 0.0002 N and -10.0 + 0.0012 N, which meet at 12,000
PASSES = np.arange(0, 20001, 50.0)
RUT = np.interp(PASSES, [0, 500, 12000, 20000], [0, 2.1, 4.4, 14])
