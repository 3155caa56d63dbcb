"""From bytes to cells, from cells to tables, and from tables to named columns."""
