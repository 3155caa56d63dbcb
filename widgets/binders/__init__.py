"""What only the Binders page uses."""
