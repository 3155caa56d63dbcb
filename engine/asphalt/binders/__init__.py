"""Binders: their grades, aging, rheology, and blending with RAP."""
