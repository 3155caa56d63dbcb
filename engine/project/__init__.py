"""The user's work, and the file that keeps it."""

from .work import Project

__all__ = ["Project"]
