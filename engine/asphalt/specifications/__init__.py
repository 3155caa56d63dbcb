"""Limits on a mix, as data, and checking a mix against them."""
