"""What is said about files that were handed in, and class lists."""

CATALOGUE: dict[str, tuple[str, str]] = {}
