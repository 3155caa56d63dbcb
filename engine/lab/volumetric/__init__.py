"""Volumetric design: from compacted specimens to the optimum binder content."""
