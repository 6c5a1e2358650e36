"""Reads a user's folder of tests. The folder is never changed: mended copies go to the cache."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazejudge.cache import cache_folder, content_key
from mazejudge.decoding import decode, excerpt
from mazejudge.errors import InvalidInput, UsageError
from mazejudge.files import file_errors, read_bytes, visible_files, write_atomically
from mazejudge.judging.checking import output_fault
from mazejudge.problem import Problem
from mazejudge.running.streams import file_chunks
from mazejudge.testsets.case import Case
from mazejudge.testsets.drawing import reference_answer
from mazejudge.testsets.manifest import load_manifest

_ANSWER_SUFFIXES = (".ans", ".out")
_MARKED = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff")
_MOST_LISTED = 10


def folder_cases(problem: Problem[Any] | None, folder: Path) -> tuple[list[Case], list[str]]:
    """The cases in natural order, and notes for the user.

    With a problem, inputs are validated and missing answers come from its reference.
    """
    if not folder.is_dir():
        cause = "it is a file, not a folder" if folder.exists() else "there is no such folder"
        raise UsageError(f"cannot read tests from {folder}: {cause}")
    by_name: dict[str, dict[str, Path]] = defaultdict(dict)
    for relative in visible_files(folder):
        name, suffix = os.path.splitext(relative)
        if suffix.lower() in (".in", *_ANSWER_SUFFIXES):
            by_name[name][suffix.lower()] = folder / relative
    manifest = load_manifest(folder)
    families = {entry.name: entry.family for entry in manifest.entries} if manifest else {}
    loader = _Loader(problem)
    for name, files in by_name.items():
        answer = next((files[suffix] for suffix in _ANSWER_SUFFIXES if suffix in files), None)
        if ".in" in files:
            loader.add(name, files[".in"], answer, families.get(name))
        else:
            loader.notes["answers without an input, left out"].append(str(answer))
    if loader.invalid:
        heading = "the test data is at fault, not a submission; nothing was judged:"
        raise UsageError("\n  ".join([heading, *_some(loader.invalid)]))
    if not loader.cases:
        raise UsageError(f"{folder} holds no tests: expected NAME.in with NAME.ans or NAME.out")
    notes = [f"{kind}: {'; '.join(_some(items, 3))}" for kind, items in loader.notes.items()]
    return loader.cases, notes


@dataclass
class _Loader:
    problem: Problem[Any] | None
    cases: list[Case] = field(default_factory=list)
    invalid: list[str] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, name: str, given: Path, answer: Path | None, family: str | None) -> None:
        answer, disputed_by = answer and self._plain_text(answer, is_input=False), None
        if self.problem is None:
            if answer is None:
                self.invalid.append(f"{given}: expected {name}.ans or {name}.out beside it")
                return
            path = self._plain_text(given, is_input=True)
        else:
            try:
                value, faults = self.problem.inspect(read_bytes(given), str(given))
            except InvalidInput as fault:
                self.invalid.append(str(fault))
                return
            path = self._mended(self.problem.write(value), str(faults[0])) if faults else given
            reference = reference_answer(self.problem, value, str(given))
            if answer is None:
                answer = _stored(reference, ".ans")
                self.notes["inputs without an answer, given the reference's"].append(str(given))
            elif output_fault(self.problem, lambda: value, [reference], file_chunks(answer)):
                disputed_by, said = reference, excerpt(read_bytes(answer).strip())
                self.notes["answer files that the reference disputes"].append(
                    f"{name} says {said or 'nothing'}, the reference {excerpt(reference.strip())}"
                )
        self.cases.append(
            Case(
                name=name,
                input_path=path,
                answer_path=answer,
                family=family,
                original_path=None if path is given else given,
                disputed_by=disputed_by,
            )
        )

    def _plain_text(self, path: Path, *, is_input: bool) -> Path:
        """The file, or a copy without a byte order mark and, for an input, without CRLF."""
        with file_errors("read", path):
            chunks = file_chunks(path)
            head = next(chunks, b"")
            if not _MARKED.match(head) and not (is_input and b"\r\n" in head + next(chunks, b"")):
                return path
        text, encoding = decode(read_bytes(path))
        cause = f"{path}: found {encoding or 'Windows line ends (CRLF)'}"
        return self._mended(text.replace("\r\n", "\n"), cause, path.suffix)

    def _mended(self, text: str, cause: str, suffix: str = ".in") -> Path:
        self.notes["files whose form was mended in a copy"].append(cause)
        return _stored(text.encode(), suffix)


def _stored(data: bytes, suffix: str) -> Path:
    path = cache_folder("files") / (content_key(data) + suffix)
    if not path.is_file() or read_bytes(path) != data:
        write_atomically(path, data)
    return path


def _some(items: list[str], most: int = _MOST_LISTED) -> list[str]:
    return items if len(items) <= most else [*items[:most], f"and {len(items) - most} more"]
