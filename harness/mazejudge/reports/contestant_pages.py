"""`--pages`: a page for each contestant, which reveals no secret test and no other contestant.

The page is made from a new `Judgement`, into which only fields known to be safe are copied. So a
field that results gain later stays out, and no template or script has a secret to keep.
"""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from mazejudge.base.files import file_errors, some, write_atomically
from mazejudge.model.problem import Problem
from mazejudge.model.results import CaseResult, Judgement, SubmissionResult
from mazejudge.model.verdict import Verdict
from mazejudge.reports.destinations import is_users_file, remember, set_aside
from mazejudge.reports.judge_page import judge_page
from mazejudge.reports.wording import all_case_names

_MOST_NAME_CHARACTERS = 50
# Devices on Windows, and the page that a web server shows to everyone.
_RESERVED = re.compile(r"con|prn|aux|nul|com\d|lpt\d|index", re.IGNORECASE)


def write_pages(judgement: Judgement, problem: Problem[Any] | None, folder: Path) -> list[str]:
    """Returns notes for the host."""
    numbered = {name: f"test {n}" for n, name in enumerate(all_case_names(judgement), 1)}
    owned: dict[str, list[SubmissionResult]] = {}
    for result in judgement.ranking:
        owned.setdefault(result.contestant or result.path, []).append(result)
    with file_errors("create", folder):
        folder.mkdir(exist_ok=True)
    notes, shared = [], []
    for contestant, file_name in _file_names(owned).items():
        own = Judgement(
            problem=judgement.problem,
            submissions=tuple(_submission(result, numbered) for result in owned[contestant]),
            case_count=judgement.case_count,
            case_names=tuple(numbered.values()),
            sandbox=judgement.sandbox,
            time_scale=judgement.time_scale,
            max_score=judgement.max_score,
        )
        path = folder / file_name
        while is_users_file("html", path):
            path = path.with_suffix(".results.html")
        notes += set_aside("html", path)
        write_atomically(path, judge_page(own, problem, contestant))
        remember(path)
        shared += [path.name] * (len(own.submissions) > 1)
    if shared:
        notes.append(
            f"each of these pages shows several submissions: {', '.join(some(shared))}. If they "
            "are different people's, give their folder as a SOLUTION of its own"
        )
    return notes


def _submission(result: SubmissionResult, numbered: Mapping[str, str]) -> SubmissionResult:
    failed = result.first_failure
    return SubmissionResult(
        path=Path(result.path).name,
        contestant=result.contestant,
        language=result.language,
        verdict=result.verdict,
        message=result.message if result.verdict is Verdict.CE else "",
        time_limit_seconds=result.time_limit_seconds,
        memory_limit_mib=result.memory_limit_mib,
        cases=tuple(_case(case, numbered[case.name]) for case in result.cases),
        # What is shrunk from a secret test is a piece of it.
        shrunk=result.shrunk if failed and failed.sample else None,
        score=result.score,
        subtasks=result.subtasks,
    )


def _case(case: CaseResult, name: str) -> CaseResult:
    shown: dict[str, Any] = {}
    if case.sample:
        shown = {"input_path": case.input_path, "input_bytes": case.input_bytes}
        # A judge error speaks of the host's checker and files.
        if case.verdict is not Verdict.JE:
            # A Kattis validator's judgemessage.txt is for the judges alone.
            shown |= {"message": "" if case.feedback else case.message, "stderr": case.stderr}
            shown |= {"expected": case.expected, "actual": case.actual}
    return CaseResult(
        name=name,
        verdict=case.verdict,
        cpu_seconds=case.cpu_seconds,
        memory_mib=case.memory_mib,
        close=case.close,
        sample=case.sample,
        score=case.score,
        **shown,
    )


def _file_names(contestants: Collection[str]) -> dict[str, str]:
    """A name that had to be changed, or that a file system could take for another, gets a hash."""
    composed = {name: unicodedata.normalize("NFC", name) for name in contestants}
    stems = {
        name: re.sub(r"[^\w-]+", "_", text)[:_MOST_NAME_CHARACTERS].lstrip("-") or "_"
        for name, text in composed.items()
    }
    uses = Counter(_folded(stem) for name, stem in stems.items() if stem == composed[name])
    files = {}
    for name, stem in stems.items():
        if _RESERVED.fullmatch(stem):
            stem = f"_{stem}"
        if stem != composed[name] or uses[_folded(stem)] > 1:
            stem += "." + hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:16]
        files[name] = f"{stem}.html"
    return files


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name.upper().casefold())
