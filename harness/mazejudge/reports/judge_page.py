"""The page of `judge`. The template holds the ranking; assets/judge.js builds the rest."""

from collections import Counter
from typing import Any

from mazejudge.model.problem import Problem
from mazejudge.model.results import CaseResult, Judgement, SubmissionResult
from mazejudge.model.verdict import Verdict
from mazejudge.reports.document import render
from mazejudge.reports.page_data import failure_data, family_descriptions, heading
from mazejudge.reports.scenes import Scenes
from mazejudge.reports.wording import all_case_names, all_subtask_names, as_name, as_text, points


class _Texts(dict[str, int]):
    """Numbers each text on first sight: hundreds of submissions fail in the same words."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


def judge_page(
    judgement: Judgement, problem: Problem[Any] | None, contestant: str | None = None
) -> bytes:
    """With `contestant`, the page is worded for one person. It hides nothing by itself."""
    ranking, names = judgement.ranking, all_case_names(judgement)
    scenes, texts = Scenes(problem), _Texts({"": 0})
    seen = {case.name: case for result in ranking for case in result.cases}
    scene_of = {
        name: scenes.of_file(path) for name, path in _failing_inputs(ranking).items() if path
    }
    submissions = [_submission(result, names, texts, scenes) for result in ranking]
    data = {
        "own": contestant is not None,
        "tests": [
            _test(seen.get(name), name, with_path=contestant is None and name in scene_of)
            | {"scene": scene_of.get(name)}
            for name in names
        ],
        "submissions": submissions,
        "texts": [as_text(text) for text in texts],
        "scenes": scenes.embedded,
        "families": family_descriptions(problem, {case.family for case in seen.values()}),
    }
    counts = Counter(result.verdict for result in ranking)
    return render(
        "judge",
        data,
        contestant=contestant,
        ranking=ranking,
        verdicts=[(verdict, counts[verdict]) for verdict in Verdict if counts[verdict]],
        scored=any(result.score is not None for result in ranking),
        subtasks=all_subtask_names(judgement),
        **heading(judgement, problem),
    )


def _failing_inputs(results: list[SubmissionResult]) -> dict[str, str | None]:
    """Paths by name. Those that decided a verdict come first, in case not all can be drawn."""
    first = [case for result in results if (case := result.first_failure)]
    rest = [case for result in results for case in result.cases if case.verdict is not Verdict.AC]
    return {case.name: case.input_path for case in (*first, *rest) if case.input_path}


def _test(case: CaseResult | None, name: str, with_path: bool) -> dict[str, Any]:
    if case is None:
        return {"name": as_name(name)}
    return {
        "name": as_name(name),
        "bytes": case.input_bytes,
        "sample": case.sample,
        "family": as_name(case.family or ""),
        "path": as_name(case.input_path or "") if with_path else "",
    }


def _submission(
    result: SubmissionResult, names: list[str], texts: _Texts, scenes: Scenes
) -> dict[str, Any]:
    ran = {case.name: case for case in result.cases}
    return {
        "contestant": as_name(result.contestant or result.path),
        "path": as_name(result.path),
        "language": as_name(result.language),
        "verdict": result.verdict,
        "message": texts[result.message],
        "limits": {"seconds": result.time_limit_seconds, "mib": result.memory_limit_mib},
        "cases": [_case(ran[name], texts) if name in ran else 0 for name in names],
        "shrunk": result.shrunk and failure_data(result.shrunk, scenes),
    }


def _case(case: CaseResult, texts: _Texts) -> list[object]:
    """In the order that `readCase` in assets/judge.js expects, less any zeros at the end."""
    words = (case.worker or "", points(case.score), case.message)
    row: list[object] = [
        case.verdict,
        round(case.cpu_seconds, 4),
        round(case.memory_mib, 1),
        int(case.reused),
        int(case.close),
        *(texts[text] for text in (*words, case.expected, case.actual, case.stderr)),
    ]
    while not row[-1]:
        row.pop()
    return row
