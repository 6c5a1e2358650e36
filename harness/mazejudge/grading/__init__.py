"""Turns an export of a class or a contest into people, their programs and their points."""
