"""The Stockpiles page."""
