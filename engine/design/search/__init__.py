"""The optimiser's side of design. `goals` is the way in."""
