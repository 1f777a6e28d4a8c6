"""Results and marks, worded for students, for the teacher and for other tools."""
