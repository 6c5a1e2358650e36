"""Reads a user's folder of tests. The folder is never changed: mended copies go to the cache."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazejudge.base.errors import InvalidInput, UsageError
from mazejudge.base.files import is_zip, read_bytes, some, visible_files
from mazejudge.base.text import excerpt
from mazejudge.model.problem import Problem
from mazejudge.testsets.case import TestCase
from mazejudge.testsets.drawing import reference_answer
from mazejudge.testsets.manifest import Entry, load_manifest
from mazejudge.testsets.mending import MENDED, plain_text, stored
from mazejudge.testsets.pairing import is_usual, pairs_among

Disputes = Callable[[str, bytes, str], object]
"""Given an input, the reference's answer and an answer file: whether the file is wrong."""


def folder_cases(
    folder: Path, problem: Problem[Any] | None, disputes: Disputes | None
) -> tuple[list[TestCase], list[str]]:
    """The cases of a folder or a zip in natural order, and notes for the user.

    With a problem, inputs are validated and missing answers come from its reference.
    """
    named = folder
    if is_zip(folder):
        from mazejudge.base.archives import unpacked

        folder = unpacked(folder)[0]
    if not folder.is_dir():
        cause = "it is a file, not a folder" if folder.exists() else "there is no such folder"
        raise UsageError(f"cannot read tests from {folder}: {cause}")
    entries, loader = _entries(folder), _Loader(problem, disputes)
    prefix, files = os.path.join(folder, ""), visible_files(folder)
    has_usual = any(map(is_usual, files))
    for name, given, answer in pairs_among(files):
        if given is None:
            loader.notes["answers without an input, left out"].append(f"{prefix}{answer}")
        elif answer is None and has_usual and not is_usual(given):
            loader.notes["files that look like inputs but have no answer, left out"].append(given)
        else:
            loader.add(name, prefix + given, answer and prefix + answer, entries.get(name))
    if "task.yaml" in files:
        loader.notes["not read, so its limits, checker and subtasks do not apply"] = ["task.yaml"]
    if loader.invalid:
        heading = "the test data is at fault, not a submission; nothing was judged:"
        raise UsageError("\n  ".join([heading, *some(loader.invalid, 10)]))
    notes = [f"{kind}: {'; '.join(some(items))}" for kind, items in loader.notes.items()]
    if not loader.cases:
        expected = "NAME.in with NAME.ans or NAME.out, input0.txt with output0.txt, or 01 with 01.a"
        raise UsageError("\n  ".join([f"{named} holds no tests: expected {expected}", *notes]))
    return loader.cases, notes


def _entries(folder: Path) -> dict[str, Entry]:
    manifest = load_manifest(folder)
    return {entry.name: entry for entry in manifest.entries} if manifest else {}


@dataclass
class _Loader:
    problem: Problem[Any] | None
    disputes: Disputes | None
    cases: list[TestCase] = field(default_factory=list)
    invalid: list[str] = field(default_factory=list)
    notes: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def add(self, name: str, given: str, answer: str | None, entry: Entry | None) -> None:
        disputed_by = None
        if self.problem is None:
            if answer is None:
                wanted = f"{name}.ans or {name}.out" if is_usual(given) else "its answer"
                self.invalid.append(f"{given}: expected {wanted} beside it")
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
            answer, disputed_by = self._checked_answer(self.problem, value, given, path, answer)
        self.cases.append(
            TestCase(
                name=name,
                input_path=path,
                answer_path=answer,
                family=sys.intern(entry.family) if entry else None,
                is_sample=bool(entry and entry.is_sample),
                original_path=None if path is given else given,
                disputed_by=disputed_by,
            )
        )

    def _checked_answer(
        self, problem: Problem[Any], value: object, given: str, path: str, answer: str | None
    ) -> tuple[str, bytes | None]:
        """The answer's path, and the reference's answer if it disputes that one."""
        if answer and self.disputes is None:
            return self._plain_text(answer, is_input=False), None
        reference = reference_answer(problem, value, given)
        if answer is None:
            self.notes["inputs without an answer, given the reference's"].append(given)
            return stored(reference, ".ans"), None
        if read_bytes(answer) == reference:
            return answer, None
        plain = self._plain_text(answer, is_input=False)
        if not (self.disputes and self.disputes(path, reference, plain)):
            return plain, None
        said = excerpt(read_bytes(plain).strip()) or "nothing"
        self.notes["answer files that the reference disputes"].append(
            f"{answer} says {said}, the reference {excerpt(reference.strip())}"
        )
        return plain, reference

    def _plain_text(self, path: str, *, is_input: bool) -> str:
        plain, cause = plain_text(path, mends_line_ends=is_input)
        if cause:
            self.notes[MENDED].append(cause)
        return plain

    def _mended(self, text: str, cause: str) -> str:
        self.notes[MENDED].append(cause)
        return stored(text.encode(), ".in")
