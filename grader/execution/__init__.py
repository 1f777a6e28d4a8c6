"""Sends code and cases to workers, compares what comes back, and explains a mismatch."""
