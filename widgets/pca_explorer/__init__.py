"""What only the PCA explorer uses."""
