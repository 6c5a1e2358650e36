"""Reads a user's folder of tests. The folder is never changed: mended copies go to the cache."""

import os
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazejudge.decoding import excerpt
from mazejudge.errors import InvalidInput, UsageError
from mazejudge.files import is_zip, read_bytes, some, visible_files
from mazejudge.judging.rules import rules_of
from mazejudge.problem import Problem
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.drawing import reference_answer
from mazejudge.testsets.manifest import load_manifest
from mazejudge.testsets.mending import plain_text, stored
from mazejudge.testsets.pairing import is_usual, pairs_among

MENDED = "files whose form was mended in a copy"


def folder_cases(problem: Problem[Any] | None, folder: Path) -> tuple[list[ReadyCase], list[str]]:
    """The cases of a folder or a zip in natural order, and notes for the user.

    With a problem, inputs are validated and missing answers come from its reference.
    """
    named = folder
    if is_zip(folder):
        from mazejudge.archives import unpacked

        folder = unpacked(folder)[0]
    if not folder.is_dir():
        cause = "it is a file, not a folder" if folder.exists() else "there is no such folder"
        raise UsageError(f"cannot read tests from {folder}: {cause}")
    families, loader = _families(folder), _Loader(problem)
    prefix, files = os.path.join(folder, ""), visible_files(folder)
    has_usual = any(map(is_usual, files))
    for name, given, answer in pairs_among(files):
        if given is None:
            loader.notes["answers without an input, left out"].append(f"{prefix}{answer}")
        elif answer is None and has_usual and not is_usual(given):
            loader.notes["files that look like inputs but have no answer, left out"].append(given)
        else:
            loader.add(name, prefix + given, answer and prefix + answer, families.get(name))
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
        self, problem: Problem[Any], value: object, given: str, path: str, answer: str | None
    ) -> tuple[str, bytes | None]:
        """The answer's path, and the reference's answer if it disputes that one."""
        if answer and problem._package:  # Its reference is only one more solution.
            return self._plain_text(answer, is_input=False), None
        reference = reference_answer(problem, value, given)
        if answer is None:
            self.notes["inputs without an answer, given the reference's"].append(given)
            return stored(reference, ".ans"), None
        if read_bytes(answer) == reference:
            return answer, None
        plain = self._plain_text(answer, is_input=False)
        if problem.interactor or not rules_of(problem).check(path, reference, plain).fault:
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
