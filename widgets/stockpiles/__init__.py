"""What only the Stockpiles page uses."""
