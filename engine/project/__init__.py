"""The user's work, the commands that change it, and the file that keeps it."""

from .state import Project

__all__ = ["Project"]
