"""Mixwright's calculations, free of any user interface."""

from pathlib import Path

# models/ and sample_data/ lie beside the engine, in a clone and in a wheel alike.
HOME = Path(__file__).resolve().parent.parent
