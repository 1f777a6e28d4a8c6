"""The local page on which a teacher marks by hand and settles what the grader will not guess."""
