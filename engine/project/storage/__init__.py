"""Keeping a project on disk. docs/project-file.md describes the format."""
