"""What is said about what a machine lacks or refuses."""

CATALOGUE: dict[str, tuple[str, str]] = {}
