"""What is wrong with a table, and which of its rows are left out."""
