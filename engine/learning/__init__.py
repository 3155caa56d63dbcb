"""Fitting, validating, storing and using models."""
