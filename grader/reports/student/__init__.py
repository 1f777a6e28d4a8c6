"""Findings and marks, worded: in the terminal, as pages and as tables."""
