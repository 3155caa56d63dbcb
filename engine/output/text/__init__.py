"""Results as sentences and formulas."""
