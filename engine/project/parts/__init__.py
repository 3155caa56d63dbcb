"""The parts of a project that belong to one page or one step."""
