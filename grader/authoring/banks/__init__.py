"""Reads the exercises that teachers already own, in the layouts of other tools."""
