"""What only the Pavement page uses, and the check of designs in its section."""
