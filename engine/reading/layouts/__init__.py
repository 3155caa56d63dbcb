"""Where a sheet's tables stand, and how each is arranged."""
