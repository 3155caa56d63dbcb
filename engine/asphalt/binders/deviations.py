"""Standard deviations of log10 |G*|, by how a binder is known. docs/binders.md gives the evidence for each.

The first five describe a whole curve. The others are independent of those, and add to them in quadrature.
"""

SWEEP = 0.0
READINGS = 0.2  # a few DSR readings, with a grade's shape between and beyond them
OWN_LINE = 0.15  # its own A and VTS, typed or from two routine tests
GRADE = 0.2
ONE_ROUTINE_TEST = 0.3

STAND_IN = 0.15  # for a grade that borrows another's default
FROM_UNAGED = 0.07  # for a curve that is converted to RTFO residue
FROM_PAV = 0.15
RAP_BINDER = 0.3  # counted in proportion to its share of the blend
