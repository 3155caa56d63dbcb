"""The normal distribution, as every 90% interval uses it."""

NORMAL_90 = 1.645  # standard deviations either side of the mean that hold 90%
