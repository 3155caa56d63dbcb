"""The stored form of everything in a project, at the current format version.

A change here is a new version: give it a step in `migrations`, and a project to open in tests/fixtures.
"""
