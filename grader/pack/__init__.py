"""The teacher's side of a pack: what may go out, and writing it."""
