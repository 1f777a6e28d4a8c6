"""What packs, the pytest plugin and CI say."""

CATALOGUE: dict[str, tuple[str, str]] = {}
