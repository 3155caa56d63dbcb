"""What only the Master curves page uses."""
