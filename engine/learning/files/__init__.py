"""Models as stored data."""
