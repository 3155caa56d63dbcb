"""The Specifications page."""
