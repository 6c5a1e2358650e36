"""Ranks submissions by verdict, score and time."""

from collections.abc import Sequence
from dataclasses import replace

from mazejudge.model.results import SubmissionResult
from mazejudge.model.verdict import Verdict


def ranked(
    results: Sequence[SubmissionResult], lower_is_better: bool = False
) -> tuple[SubmissionResult, ...]:
    """The results in the same order, each with its rank. Equals share one."""
    keys = [_standing(result, lower_is_better) for result in results]
    ranks: dict[tuple[float, ...] | None, int] = {}
    for place, key in enumerate(sorted(key for key in keys if key), 1):
        ranks.setdefault(key, place)
    return tuple(
        replace(each, rank=ranks.get(key)) for each, key in zip(results, keys, strict=True)
    )


def _standing(result: SubmissionResult, lower_is_better: bool) -> tuple[float, ...] | None:
    """Time parts only those that earned something: failing quickly is no merit."""
    verdicts = [case.verdict for case in result.cases]
    if Verdict.JE in (result.verdict, *verdicts):
        return None
    accepted, score = result.verdict is Verdict.AC, result.score or 0
    return (
        not accepted,
        result.verdict is Verdict.CE,
        score if lower_is_better and accepted else -score,
        -verdicts.count(Verdict.AC) if result.score is None else 0,
        round(result.cpu_seconds, 3) if accepted or score else 0,
    )
