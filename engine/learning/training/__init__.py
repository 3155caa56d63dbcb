"""From a data set to validated models."""
