"""The Laboratory design page."""
