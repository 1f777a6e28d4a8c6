"""Infers the inputs of a function from the teacher's calls and from its own code."""
