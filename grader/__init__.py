"""An automatic grader for Python exercises."""

# Every worker imports this file, so it imports nothing.
__version__ = "0.1.0"
