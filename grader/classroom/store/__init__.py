"""What a run keeps in its folder: findings, the teacher's entries, and their history."""
