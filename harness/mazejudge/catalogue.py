"""A problem's own solutions. The folder of each says which verdict it must earn."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazejudge.files import read_bytes, visible_files
from mazejudge.problem import Problem
from mazejudge.verdict import TOO_COSTLY, Verdict

_FOLDERS = {
    "accepted": (Verdict.AC,),
    "wrong_answer": (Verdict.WA,),
    "run_time_error": (Verdict.RE,),
    "time_limit_exceeded": (Verdict.TLE,),
    "memory_limit_exceeded": (Verdict.MLE,),
    "too_slow": TOO_COSTLY,
}


@dataclass(frozen=True)
class Solution:
    path: Path
    verdicts: tuple[Verdict, ...]

    @property
    def is_correct(self) -> bool:
        return Verdict.AC in self.verdicts

    @property
    def name(self) -> str:
        return f"{self.path.parent.name}/{self.path.name}"

    @property
    def description(self) -> str:
        """The comment on its first line."""
        comment = re.match(r"(?:#|//) (.*)", read_bytes(self.path).decode(errors="replace"))
        return comment[1].strip() if comment else ""


def catalogue(problem: Problem[Any]) -> list[Solution]:
    if problem.solutions is None:
        return []
    folders = {Path(problem.solutions, name): verdicts for name, verdicts in _FOLDERS.items()}
    return [
        Solution(folder / name, verdicts)
        for folder, verdicts in folders.items()
        if folder.is_dir()
        for name in visible_files(folder)
    ]
