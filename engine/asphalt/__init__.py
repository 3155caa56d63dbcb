"""Gradation, volumetrics, binders, published equations and specifications."""
