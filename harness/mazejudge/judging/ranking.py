"""Ranks submissions by verdict, score and time."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from mazejudge.model.results import SubmissionResult
from mazejudge.model.verdict import Verdict

Standing = tuple[float, ...]
"""Lower is better."""

_NOISE_SECONDS, _NOISE_SHARE = 0.05, 0.2


def ranked(
    results: Sequence[SubmissionResult],
    lower_is_better: bool = False,
    programs: Sequence[str] | None = None,
) -> tuple[SubmissionResult, ...]:
    """The results in the same order, each with its rank. Equals share one.

    `programs` has a key for each result. Copies of one program all count as their fastest.
    """
    merits = [_merit(result, lower_is_better) for result in results]
    copies = list(zip(merits, programs or range(len(results)), strict=True))
    fastest: dict[object, float] = {}
    for copy, result in zip(copies, results, strict=True):
        # Failing quickly is no merit.
        seconds = result.cpu_seconds if result.verdict is Verdict.AC or result.score else 0
        fastest[copy] = min(seconds, fastest.get(copy, seconds))
    timed = [merit and (*merit, fastest[merit, program]) for merit, program in copies]
    level = _levelled(sorted({each for each in timed if each}))
    ranks = ranks_of([each and level[each] for each in timed])
    return tuple(replace(each, rank=rank) for each, rank in zip(results, ranks, strict=True))


def ranks_of(standings: Sequence[Standing | None]) -> list[int | None]:
    """Such as 1, 2, 2, 4. What has no standing has no rank."""
    ranks: dict[Standing | None, int] = {}
    for place, standing in enumerate(sorted(each for each in standings if each), 1):
        ranks.setdefault(standing, place)
    return [ranks.get(standing) for standing in standings]


def _merit(result: SubmissionResult, lower_is_better: bool) -> Standing | None:
    verdicts = [case.verdict for case in result.cases]
    if Verdict.JE in (result.verdict, *verdicts):
        return None
    accepted, score = result.verdict is Verdict.AC, result.score or 0
    return (
        not accepted,
        result.verdict is Verdict.CE,
        score if lower_is_better and accepted else -score,
        -verdicts.count(Verdict.AC) if result.score is None else 0,
    )


def _levelled(standings: list[Standing]) -> dict[Standing, Standing]:
    """Each ends in a time. One that is within the noise of the one before it becomes its equal."""
    level = {each: each for each in standings}
    for before, after in pairwise(standings):
        noise = max(_NOISE_SECONDS, _NOISE_SHARE * before[-1])
        if before[:-1] == after[:-1] and after[-1] - before[-1] <= noise:
            level[after] = level[before]
    return level
