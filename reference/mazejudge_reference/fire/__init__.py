"""BOJ 4179, "Fire!": leave a maze before the fire spreads over the way out."""

from pathlib import Path

SOLUTIONS = Path(__file__).parent / "solutions"
STATEMENT = Path(__file__).parent / "statement.md"
