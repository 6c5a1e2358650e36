"""BOJ 16954: cross an 8x8 board whose walls fall one row a second."""

from pathlib import Path

SOLUTIONS = Path(__file__).parent / "solutions"
STATEMENT = Path(__file__).parent / "statement.md"
