"""Grading on every push: the files that set it up, and what a job writes."""
