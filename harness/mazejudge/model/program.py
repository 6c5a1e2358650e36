"""`Program`: a file in any supported language, in the place of a Python function."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, overload

from mazejudge.base.errors import UsageError, unknown_name
from mazejudge.model.bundle import Bundle

DEFAULT_SECONDS = 30.0
PROTOCOLS = ("testlib", "kattis", "cms")

home: ContextVar[Path | None] = ContextVar("home", default=None)
"""The folder of the `problem.py` that is being loaded. Its relative paths start there.

The setter's own code makes the programs, so nobody could pass this to them."""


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
        self._read: Callable[[], Bundle] = cache(partial(_read, self.path, home.get() or Path()))

    @overload
    def __call__(self, given: Any, /) -> str: ...

    @overload
    def __call__(self, given: Random, size: int, /) -> Any: ...

    def __call__(self, given: Any, size: int | None = None, /) -> str:
        """What it prints: given a text as its input or, as a generator, given `(rng, size)`."""
        from mazejudge.running.calls import printed_by

        if size is None:
            return printed_by(self, self.arguments, given.encode())
        seed = str(given.getrandbits(31))
        words = self.arguments or ("{seed}", "{size}")
        if not any("{seed}" in word for word in words):
            words = (*words, seed)  # A testlib generator is seeded by all its arguments.
        filled = [word.replace("{seed}", seed).replace("{size}", str(size)) for word in words]
        return printed_by(self, filled, b"")

    def __getstate__(self) -> dict[str, Any]:
        """Its files go with it, since another machine cannot read its path."""
        return vars(self) | {"_read": partial(replace, self._read())}


def program_from(
    path: Path,
    read: Callable[[], Bundle],
    *arguments: str,
    protocol: str = "testlib",
    seconds: float = DEFAULT_SECONDS,
) -> Program:
    """A program whose files a loader knows how to read."""
    program = Program(path, *arguments, protocol=protocol, seconds=seconds)
    program.path, program._read = path, read
    return program


def called_with(program: Program, *arguments: str, seconds: float | None = None) -> Program:
    """The same files, with other arguments."""
    seconds = seconds or program.seconds
    return program_from(
        program.path, program._read, *arguments, protocol=program.protocol, seconds=seconds
    )


def bundle_of(program: Program) -> Bundle:
    return program._read()


def reread(program: Program) -> None:
    """A caller may keep a `Program` from one run to the next, and edit its files between them."""
    getattr(program._read, "cache_clear", lambda: None)()


def program_key(program: Program) -> str:
    return repr((bundle_of(program).key, program.arguments, program.protocol, program.seconds))


def rejection_by(validator: Program, given: bytes) -> str | None:
    """Why the validator rejects the input, or None."""
    from mazejudge.running.calls import input_fault

    return input_fault(validator, given)


def _read(path: Path, folder: Path) -> Bundle:
    from mazejudge.running.calls import read_program

    return read_program(path, folder)
