"""The part of the pytest plugin that only `--exercise` loads."""
