"""The rules of maze problems, and what follows from them: input, answers, drawings, misreadings.

Setters import from `mazejudge_generators.kit`. Nothing is imported here, because an exported
validator takes `layout.py` and what it needs to a judge that has no compiled search.
"""
