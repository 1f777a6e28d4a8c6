"""Gives verdicts. It holds the answers and never runs a student's code: workers do."""
