"""Cracking and rutting tests: their raw curves, and the binder contents at which a mix passes them."""
