"""A run: a class graded in parallel into one folder, which can always be picked up again."""
