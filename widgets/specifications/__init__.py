"""What only the Specifications page uses."""
