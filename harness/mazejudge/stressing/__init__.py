"""Stress testing: searching for a failing or slow input, and shrinking it."""
