"""Turns a name or a path into a `LoadedProblem`, whatever format the problem is in."""
