"""What only the Train and compare page uses."""
