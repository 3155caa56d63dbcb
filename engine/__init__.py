"""Mixwright's calculations, free of any user interface. `engine.api` is the part that scripts may rely on."""

from pathlib import Path

__version__ = "0.1.0"

# models/ and sample_data/ lie beside the engine, in a clone and in a wheel alike.
HOME = Path(__file__).resolve().parent.parent
