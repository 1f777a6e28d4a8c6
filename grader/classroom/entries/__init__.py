"""Entries are what the teacher enters by hand. This keeps them right when a run changes."""
