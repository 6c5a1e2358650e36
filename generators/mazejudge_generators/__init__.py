"""The built-in problems: families, shrink and mutation steps, and standard sets."""
