"""What only the Design workbench page uses."""
