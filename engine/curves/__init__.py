"""Master curves of tested mixes and binders."""
