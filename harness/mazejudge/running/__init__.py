"""Compiling and running programs: languages, limits, the sandbox and its launcher."""
