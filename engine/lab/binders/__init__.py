"""A binder's grade and curve, from whatever has been measured on it."""
