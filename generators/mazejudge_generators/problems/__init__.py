"""The built-in problems that are stated with the maze kit, one to a module."""
