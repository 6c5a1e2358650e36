"""Guesses the format of a problem's input from its samples, as the text of a `read`."""
