"""The Pavement page."""
