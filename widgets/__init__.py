"""Inputs, session state and background jobs that the pages share."""
