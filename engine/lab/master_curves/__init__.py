"""Master curves fitted to the readings on a tested mix or binder."""
