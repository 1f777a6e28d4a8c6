"""Help for whoever writes an exercise: drafting a spec, and putting it to the test."""
