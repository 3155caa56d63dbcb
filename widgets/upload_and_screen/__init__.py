"""What only the Upload and screen page uses."""
