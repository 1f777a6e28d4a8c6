"""What class lists, the review page and exports say."""

CATALOGUE: dict[str, tuple[str, str]] = {}
