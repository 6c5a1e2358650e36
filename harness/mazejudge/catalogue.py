"""A problem's own solutions. The folder of each says which verdict it must earn."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazejudge.expectations import ACCEPTED, FAILURES, TOO_SLOW, Expectation
from mazejudge.files import read_bytes, visible_files
from mazejudge.problem import Problem
from mazejudge.programs.origin import Origin
from mazejudge.verdict import TOO_COSTLY, Verdict


def first_failure(*verdicts: Verdict) -> Expectation:
    wanted = frozenset(verdicts)
    return Expectation(
        permitted=wanted | ACCEPTED,
        required=wanted,
        first_failure_only=True,
        bounds_limit="upper" if wanted == TOO_SLOW else None,
    )


CORRECT = Expectation(permitted=ACCEPTED, required=ACCEPTED, bounds_limit="lower")
FOLDERS = {
    "accepted": CORRECT,
    "wrong_answer": first_failure(Verdict.WA),
    "run_time_error": first_failure(Verdict.RE),
    "time_limit_exceeded": first_failure(Verdict.TLE),
    "memory_limit_exceeded": first_failure(Verdict.MLE),
    "too_slow": first_failure(*TOO_COSTLY),
    "rejected": first_failure(*FAILURES),
    "partially_accepted": Expectation(required=FAILURES, is_partial=True),
}


@dataclass(frozen=True)
class Solution:
    name: str
    origin: Origin
    expectations: tuple[Expectation, ...]

    @property
    def path(self) -> Path:
        return self.origin.path

    @property
    def verdicts(self) -> frozenset[Verdict]:
        """Those that it may earn as a whole."""
        verdicts = FAILURES | ACCEPTED
        for each in self.expectations:
            if each.cases is None:
                verdicts &= each.permitted
            if Verdict.AC not in each.required:
                verdicts &= each.required if each.cases is None else FAILURES
            if each.is_partial:
                verdicts -= ACCEPTED
        return verdicts

    @property
    def is_correct(self) -> bool:
        return self.verdicts == ACCEPTED

    @property
    def description(self) -> str:
        """The comment on its first line."""
        text = read_bytes(self.path) if self.path.is_file() else b""
        comment = re.match(r"(?:#|//) (.*)", text.decode(errors="replace"))
        return comment[1].strip() if comment else ""


def catalogue(problem: Problem[Any]) -> list[Solution]:
    if problem._package:
        return list(problem._package.solutions)
    return [
        Solution(name, Origin(Path(problem.solutions or "", name)), (FOLDERS[folder],))
        for folder in FOLDERS
        for name in _files(problem)
        if name.startswith(f"{folder}/")
    ]


def strays(problem: Problem[Any]) -> list[str]:
    """Files among the solutions whose folder names no verdict."""
    return [name for name in _files(problem) if name.partition("/")[0] not in FOLDERS]


def _files(problem: Problem[Any]) -> list[str]:
    folder = Path(problem.solutions) if problem.solutions else None
    names = visible_files(folder) if folder and folder.is_dir() else []
    return [name for name in names if not name.endswith((".h", ".hpp", ".md"))]
