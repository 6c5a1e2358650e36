"""The statement, the official samples and the solutions of each problem that the kit states."""

from pathlib import Path
from typing import Any


def files_of(name: str) -> dict[str, Any]:
    """Those fields of its `Problem`."""
    folder = Path(__file__).parent / name
    return {
        "name": name,
        "statement": folder / "statement.md",
        "solutions": folder / "solutions",
        "samples": [path.read_text() for path in sorted(folder.glob("samples/*.in"))],
    }
