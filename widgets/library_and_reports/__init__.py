"""What only the Library and reports page uses."""
