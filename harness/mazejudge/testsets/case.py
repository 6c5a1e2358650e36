"""A test case on disk."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazejudge.judging.rules import Rules


@dataclass(frozen=True, kw_only=True)
class Case:
    """A case that `generate` wrote."""

    name: str
    family: str
    input_path: Path
    answer_path: Path


@dataclass(frozen=True, kw_only=True, slots=True)
class ReadyCase:
    """A case that is fit to judge on. Its paths are strings, since a set may have thousands."""

    name: str
    input_path: str
    answer_path: str
    family: str | None = None
    original_path: str | None = None
    """The user's file, if `input_path` is a mended copy of it."""
    disputed_by: bytes | None = None
    """The reference's answer, if the answer file says something else."""
    rules: "Rules | None" = None
    """In a package, cases may differ in their rules."""
    hashes: tuple[str, str] | None = None
    """SHA-256 of its input and answer, if they have just been checked."""

    @property
    def is_sample(self) -> bool:
        return self.family == "sample"
