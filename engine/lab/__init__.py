"""The results of laboratory tests."""
