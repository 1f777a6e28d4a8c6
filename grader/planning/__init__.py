"""From an exercise to a plan: cases drawn once and locked, answered once by the reference."""
