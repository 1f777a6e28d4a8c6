"""Writes the files that set up grading on every push."""
