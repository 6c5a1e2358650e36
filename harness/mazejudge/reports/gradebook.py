"""`--csv`: a row for each submission, best first."""

import csv
import io
import re
from pathlib import Path
from typing import Any

from mazejudge.base.files import write_atomically
from mazejudge.model.problem import Problem
from mazejudge.model.results import Judgement, SubmissionResult
from mazejudge.model.verdict import Verdict
from mazejudge.reports.wording import all_subtask_names, as_name, points

# Where the list separator is a semicolon, a spreadsheet starts a new cell after one. East Asian
# versions of Excel take the full-width signs too.
_FORMULA_START = re.compile('(^|;)(?=[ "]*[-=+@\uff0d\uff1d\uff0b\uff20])')
_HEADINGS = (
    *("rank", "contestant", "verdict", "score", "passed", "tests", "cpu_seconds", "memory_mib"),
    *("language", "first_failure", "path"),
)


def write_csv(judgement: Judgement, problem: Problem[Any] | None, path: Path) -> None:
    subtasks = all_subtask_names(judgement)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_HEADINGS, *(_cell(f"subtask {name}") for name in subtasks)])
    writer.writerows(_row(each, judgement.case_count, subtasks) for each in judgement.ranking)
    # Without the byte order mark, Excel reads the system's legacy encoding.
    write_atomically(path, text.getvalue().encode("utf-8-sig"))


def _row(result: SubmissionResult, case_count: int, subtasks: list[str]) -> list[object]:
    scores = {subtask.name: subtask.score for subtask in result.subtasks}
    failed = result.first_failure
    return [
        result.rank,
        _cell(result.contestant),
        result.verdict,
        points(result.score),
        sum(case.verdict is Verdict.AC for case in result.cases),
        case_count,
        f"{result.cpu_seconds:.3f}",
        f"{result.memory_mib:.1f}",
        _cell(result.language),
        _cell(failed.name if failed else ""),
        _cell(result.path),
        *(points(scores.get(name)) for name in subtasks),
    ]


def _cell(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", as_name(text))
