"""`manifest.json`: where each case of a folder came from, and its hashes."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import read_bytes, write_atomically

FILE_NAME = "manifest.json"
FORMAT_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Case:
    """A case that `generate` wrote."""

    name: str
    family: str
    input_path: Path
    answer_path: Path


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    name: str
    family: str
    parameters: dict[str, int] = field(default_factory=dict)
    seed: int | None = None
    """`family.make(Random(seed), size)` makes this case again."""
    standard: bool
    """Part of a whole set, which the next whole set written to the folder replaces."""
    input_sha256: str
    answer_sha256: str
    kills: Sequence[str] = ()
    """What `audit --harden` added it for."""

    @property
    def is_sample(self) -> bool:
        """A family may be named `sample` too, but its cases have a size."""
        return self.family == "sample" and not (self.parameters or self.kills)

    def files(self) -> dict[str, str]:
        return {f"{self.name}.ans": self.answer_sha256, f"{self.name}.in": self.input_sha256}

    def case(self, folder: Path) -> Case:
        return Case(
            name=self.name,
            input_path=folder / f"{self.name}.in",
            answer_path=folder / f"{self.name}.ans",
            family=self.family,
        )


@dataclass(frozen=True, kw_only=True)
class Manifest:
    problem: str
    seed: int
    entries: tuple[Entry, ...]

    def save(self, folder: Path) -> None:
        document = {
            "format": FORMAT_VERSION,
            "problem": self.problem,
            "seed": self.seed,
            "cases": [asdict(entry) for entry in self.entries],
        }
        write_atomically(folder / FILE_NAME, json.dumps(document, indent=2).encode() + b"\n")


def load_manifest(folder: Path) -> Manifest | None:
    """The folder's manifest; None if it has none, or a file of that name that is not ours."""
    path = folder / FILE_NAME
    if not path.is_file():
        return None
    try:
        document = json.loads(read_bytes(path))
        if "problem" in document and document["format"] > FORMAT_VERSION:
            raise UsageError(
                f"{path} has format {document['format']}, and this mazejudge reads formats up to "
                f"{FORMAT_VERSION}: upgrade mazejudge"
            )
        entries = tuple(Entry(**entry) for entry in document["cases"])
        # Names lead to files that `gen` may remove, so they must stay inside the folder.
        if any("/" in entry.name for entry in entries):
            return None
        return Manifest(problem=document["problem"], seed=document["seed"], entries=entries)
    except (ValueError, KeyError, TypeError):
        return None
