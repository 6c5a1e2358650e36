"""The parts that several pages have in common."""

from collections.abc import Container
from typing import Any

from mazejudge.auditing.results import AuditResult
from mazejudge.model.problem import Problem
from mazejudge.model.results import Difference, Failure, Judgement
from mazejudge.model.verdict import Verdict
from mazejudge.reports.scenes import Scenes
from mazejudge.reports.wording import as_name, as_text, run_notes
from mazejudge.stressing.results import StressResult


def heading(
    result: Judgement | StressResult | AuditResult, problem: Problem[Any] | None
) -> dict[str, Any]:
    """What base.html needs."""
    return {
        "result": result,
        "title": (problem and problem.title) or result.problem or "Your own programs",
        "notes": run_notes(result.notes, result.sandbox, result.time_scale),
    }


def failure_data(failure: Failure, scenes: Scenes) -> dict[str, Any]:
    return {
        "verdict": failure.verdict,
        "message": as_text(failure.message),
        "expected": as_text(failure.expected),
        "actual": as_text(failure.actual),
        "stderr": as_text(failure.stderr),
        "difference": failure.difference and difference_data(failure.difference),
        "conversation": as_text(failure.conversation),
        "family": as_name(failure.family or ""),
        "minimal": failure.minimal,
        "flaky": failure.flaky,
        "scene": None if failure.verdict is Verdict.CE else scenes.of_text(failure.input),
    }


def difference_data(difference: Difference) -> dict[str, Any]:
    return {
        side: {key: as_text(part) if isinstance(part, str) else part for key, part in parts.items()}
        for side, parts in difference.to_json().items()
    }


def family_descriptions(
    problem: Problem[Any] | None, wanted: Container[str | None]
) -> dict[str, str]:
    return {
        as_name(family.name): as_name(family.description)
        for family in (problem.families if problem else ())
        if family.name in wanted
    }
