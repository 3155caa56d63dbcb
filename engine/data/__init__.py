"""A tidy table and what is known of it. Reading makes one, and screening adds its findings."""
