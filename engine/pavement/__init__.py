"""Strains and damage in a structure."""
