"""The data that flows through the grader. Nothing here runs code or reads a file."""
