"""Reads a spec, and reports all that is wrong with it at once."""
