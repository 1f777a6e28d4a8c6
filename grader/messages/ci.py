"""What `grader ci`, the CI outputs and the pytest plugin say."""

CATALOGUE: dict[str, tuple[str, str]] = {}
