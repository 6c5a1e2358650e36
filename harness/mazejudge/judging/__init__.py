"""Judging: comparing outputs, and running submissions over test sets."""
