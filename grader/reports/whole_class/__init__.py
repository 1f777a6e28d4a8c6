"""Writes what a run gives the teacher: results, a table of marks, and pages."""
