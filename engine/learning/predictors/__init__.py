"""The kinds of model. `kinds` lists them."""
