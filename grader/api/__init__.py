"""The front door. `grader/__init__.py` exports its names, and every command goes through it."""
