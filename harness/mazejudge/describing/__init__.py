"""Draws, shrinks, mutates and measures inputs, from nothing but a `read` function."""
