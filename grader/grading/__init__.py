"""Grades a submission, task by task: prerequisites, substitution, shrinking and hints."""
