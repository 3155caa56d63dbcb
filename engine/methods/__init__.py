"""Numerical methods on arrays. They know nothing of asphalt."""
