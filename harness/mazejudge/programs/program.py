"""`Program`: a file in any supported language, in the place of a Python function."""

import os
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, overload

from mazejudge.errors import UsageError, unknown_name
from mazejudge.programs.origin import Origin

DEFAULT_SECONDS = 30.0
PROTOCOLS = ("testlib", "kattis")

home: ContextVar[Path | None] = ContextVar("home", default=None)
"""The folder of the `problem.py` that is being loaded. Its relative paths start there."""


@dataclass(init=False, unsafe_hash=True)
class Program:
    """A source file, or a folder of them, with its arguments. It runs in the sandbox.

    `protocol` says how a validator, checker or interactor is called. `seconds` is its CPU limit.
    In a generator's arguments, `{seed}` and `{size}` are filled in.
    """

    path: Path
    arguments: tuple[str, ...]
    protocol: str
    name: str
    seconds: float

    def __init__(
        self,
        path: str | os.PathLike[str],
        *arguments: object,
        protocol: str = "testlib",
        name: str | None = None,
        seconds: float = DEFAULT_SECONDS,
    ) -> None:
        if protocol not in PROTOCOLS:
            raise unknown_name("protocol", protocol, list(PROTOCOLS))
        if not seconds > 0:
            raise UsageError(f"program {os.fspath(path)}: seconds must be above 0, not {seconds}")
        self.path = (home.get() or Path()) / path
        self.arguments = tuple(map(str, arguments))
        self.protocol = protocol
        self.name = name or self.path.stem
        self.seconds = float(seconds)
        self._origin = Origin(self.path, search=(home.get() or Path(),))

    @overload
    def __call__(self, given: Any, /) -> str: ...

    @overload
    def __call__(self, given: Random, size: int, /) -> Any: ...

    def __call__(self, given: Any, size: int | None = None, /) -> str:
        """What it prints: given a text as its input or, as a generator, given `(rng, size)`."""
        from mazejudge.programs.protocols import output_of

        if size is None:
            return output_of(self, self.arguments, given.encode()).decode(errors="replace")
        seed = str(given.getrandbits(31))
        words = self.arguments or ("{seed}", "{size}")
        if not any("{seed}" in word for word in words):
            words = (*words, seed)  # A testlib generator is seeded by all its arguments.
        filled = [word.replace("{seed}", seed).replace("{size}", str(size)) for word in words]
        return output_of(self, filled, b"").decode(errors="replace")

    @classmethod
    def _at(cls, origin: Origin, *arguments: str, protocol: str, seconds: float) -> "Program":
        program = cls(origin.path, *arguments, protocol=protocol, seconds=seconds)
        program.path, program._origin = origin.path, origin
        return program

    def _key(self) -> str:
        return repr((self._origin.bundle.key, self.arguments, self.protocol, self.seconds))
