"""What is said about values, objects and tables."""

CATALOGUE: dict[str, tuple[str, str]] = {}
