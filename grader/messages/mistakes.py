"""What is said about common mistakes, and about whose submissions are."""

CATALOGUE: dict[str, tuple[str, str]] = {}
