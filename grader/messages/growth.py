"""What is said about growth and method checks."""

CATALOGUE: dict[str, tuple[str, str]] = {}
