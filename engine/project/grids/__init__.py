"""The parts of a project that are edited as grids of cells."""
