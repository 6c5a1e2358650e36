"""Reads a user's folder of tests. The folder is never changed: mended copies go to the cache."""

import os
import re
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

from mazejudge.cache import cache_folder, content_key
from mazejudge.decoding import decode, excerpt
from mazejudge.errors import InvalidInput, UsageError
from mazejudge.files import file_errors, read_bytes, visible_files, write_atomically
from mazejudge.judging.checking import output_fault
from mazejudge.problem import Problem
from mazejudge.running.streams import file_chunks
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.drawing import reference_answer
from mazejudge.testsets.manifest import load_manifest

_ANSWER_SUFFIXES = (".ans", ".out")
_MARKED = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff")
_MOST_LISTED = 10


def folder_cases(problem: Problem[Any] | None, folder: Path) -> tuple[list[ReadyCase], list[str]]:
    """The cases in natural order, and notes for the user.

    With a problem, inputs are validated and missing answers come from its reference.
    """
    if not folder.is_dir():
        cause = "it is a file, not a folder" if folder.exists() else "there is no such folder"
        raise UsageError(f"cannot read tests from {folder}: {cause}")
    families, loader = _families(folder), _Loader(problem)
    prefix = os.path.join(folder, "")
    for name, relatives in groupby(visible_files(folder), _without_suffix):
        files = {each[len(name) :].lower(): prefix + each for each in relatives}
        answer = next((files[suffix] for suffix in _ANSWER_SUFFIXES if suffix in files), None)
        if ".in" in files:
            loader.add(name, files[".in"], answer, families.get(name))
        elif answer:
            loader.notes["answers without an input, left out"].append(answer)
    if loader.invalid:
        heading = "the test data is at fault, not a submission; nothing was judged:"
        raise UsageError("\n  ".join([heading, *_some(loader.invalid)]))
    if not loader.cases:
        raise UsageError(f"{folder} holds no tests: expected NAME.in with NAME.ans or NAME.out")
    notes = [f"{kind}: {'; '.join(_some(items, 3))}" for kind, items in loader.notes.items()]
    return loader.cases, notes


def _without_suffix(file: str) -> str:
    return file.rpartition(".")[0]


def _families(folder: Path) -> dict[str, str]:
    manifest = load_manifest(folder)
    return {entry.name: sys.intern(entry.family) for entry in manifest.entries} if manifest else {}


@dataclass
class _Loader:
    problem: Problem[Any] | None
    cases: list[ReadyCase] = field(default_factory=list)
    invalid: list[str] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, name: str, given: str, answer: str | None, family: str | None) -> None:
        disputed_by = None
        if self.problem is None:
            if answer is None:
                self.invalid.append(f"{given}: expected {name}.ans or {name}.out beside it")
                return
            path = self._plain_text(given, is_input=True)
            answer = self._plain_text(answer, is_input=False)
        else:
            try:
                value, faults = self.problem.inspect(read_bytes(given), given)
            except InvalidInput as fault:
                self.invalid.append(str(fault))
                return
            path = self._mended(self.problem.write(value), str(faults[0])) if faults else given
            answer, disputed_by = self._checked_answer(self.problem, value, given, answer)
        self.cases.append(
            ReadyCase(
                name=name,
                input_path=path,
                answer_path=answer,
                family=family,
                original_path=None if path is given else given,
                disputed_by=disputed_by,
            )
        )

    def _checked_answer(
        self, problem: Problem[Any], value: object, given: str, answer: str | None
    ) -> tuple[str, bytes | None]:
        """The answer's path, and the reference's answer if it disputes that one."""
        reference = reference_answer(problem, value, given)
        if answer is None:
            self.notes["inputs without an answer, given the reference's"].append(given)
            return _stored(reference, ".ans"), None
        if read_bytes(answer) == reference:
            return answer, None
        plain = self._plain_text(answer, is_input=False)
        if not output_fault(problem, lambda: value, [reference], file_chunks(plain)):
            return plain, None
        said = excerpt(read_bytes(plain).strip()) or "nothing"
        self.notes["answer files that the reference disputes"].append(
            f"{answer} says {said}, the reference {excerpt(reference.strip())}"
        )
        return plain, reference

    def _plain_text(self, path: str, *, is_input: bool) -> str:
        """The file, or a copy without a byte order mark and, for an input, without CRLF."""
        with file_errors("read", path):
            chunks = file_chunks(path)
            head = next(chunks, b"")
            if not _MARKED.match(head) and not (is_input and b"\r\n" in head + next(chunks, b"")):
                return path
        text, encoding = decode(read_bytes(path))
        cause = f"{path}: found {encoding or 'Windows line ends (CRLF)'}"
        return self._mended(text.replace("\r\n", "\n"), cause, os.path.splitext(path)[1])

    def _mended(self, text: str, cause: str, suffix: str = ".in") -> str:
        self.notes["files whose form was mended in a copy"].append(cause)
        return _stored(text.encode(), suffix)


def _stored(data: bytes, suffix: str) -> str:
    path = cache_folder("files") / (content_key(data) + suffix)
    if not path.is_file() or read_bytes(path) != data:
        write_atomically(path, data)
    return str(path)


def _some(items: list[str], most: int = _MOST_LISTED) -> list[str]:
    return items if len(items) <= most else [*items[:most], f"and {len(items) - most} more"]
