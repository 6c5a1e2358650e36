"""Suggests a time limit, and checks the room on both sides of the present one."""

from dataclasses import dataclass

from mazejudge.judging.suite import Suite
from mazejudge.judging.time_limit import least_limit
from mazejudge.running.limits import Allowance
from mazejudge.verifying.results import Check, SolutionCheck
from mazejudge.verifying.solutions import Outcome, timing_of


@dataclass(frozen=True)
class Margins:
    check: Check
    suggested_seconds: float | None = None
    slowest_accepted: SolutionCheck | None = None
    fastest_too_slow: SolutionCheck | None = None


def margins(suite: Suite, outcomes: list[Outcome], time_scale: float) -> Margins:
    timing, needs, quick, slow = timing_of(suite), [], [], []
    for outcome in outcomes:
        if run := outcome.longest(suite, "lower"):
            quick.append(run)
            extra = Allowance() if suite.package else outcome.entrant.submission.language.allowance
            seconds = run.cpu_seconds / time_scale - extra.extra_seconds / timing.to_limit
            needs.append(seconds / extra.time_factor)
        if run := outcome.longest(suite, "upper"):
            slow.append(run)
    if not quick:
        return Margins(
            Check(name="time limit", summary="no accepted solution was timed", skipped=True)
        )
    faults = [
        f"{run.path} takes {_share(run):.0%} of its limit, not {1 / timing.to_limit:.0%} or less"
        for run in quick
        if _share(run) * timing.to_limit > 1 + 1e-3
    ]
    faults += [
        f"{run.path} takes only {_share(run):.2f} times its limit, not {timing.to_too_slow:g}"
        for run in slow
        if _share(run) < timing.to_too_slow and not run.cut_short
    ]
    suggested = least_limit(max(needs), timing)
    check = Check(
        name="time limit",
        summary=f"{suggested:g} s is suggested",
        failures=faults if timing.is_binding else (),
        warnings=() if timing.is_binding else faults,
    )
    return Margins(check, suggested, max(quick, key=_share), min(slow, key=_share, default=None))


def _share(run: SolutionCheck) -> float:
    return run.cpu_seconds / run.time_limit_seconds
