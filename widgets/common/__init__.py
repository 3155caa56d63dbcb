"""What several pages use: inputs, grids, uploads and shared panels."""
