"""A test case on disk."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True, slots=True)
class Case:
    """A valid input and its answer."""

    name: str
    input_path: Path
    answer_path: Path
    family: str | None = None
    original_path: Path | None = None
    """The user's file, if `input_path` is a mended copy of it."""
    disputed_by: bytes | None = None
    """The reference's answer, if the answer file says something else."""
