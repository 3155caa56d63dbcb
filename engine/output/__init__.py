"""Figures, tables and files for people to read."""
