"""What a `Program` does when it is used as a function. The model imports nothing else above it."""

from collections.abc import Sequence
from pathlib import Path

from mazejudge.model.bundle import Bundle
from mazejudge.model.program import Program
from mazejudge.running.bundles import read_bundle
from mazejudge.running.context import current_context


def read_program(path: Path, folder: Path) -> Bundle:
    return read_bundle(path, search=(folder,))


def printed_by(program: Program, arguments: Sequence[str], given: bytes) -> str:
    return current_context().pool.output_of(program, arguments, given).decode(errors="replace")


def input_fault(validator: Program, given: bytes) -> str | None:
    return current_context().pool.input_fault(validator, given)
