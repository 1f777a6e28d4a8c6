"""From a student's files to the code that a worker runs. Nothing here executes any of it."""
