"""One mix or binder and its neighbours, and a table of mixes."""
