"""The brief, the plant's blends, and the designs that meet a brief."""
