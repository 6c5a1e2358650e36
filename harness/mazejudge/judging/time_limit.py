"""Runs a problem's own solutions, and works out the time limit of a package that states none."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from mazejudge.catalogue import Solution, catalogue
from mazejudge.judging.engine import Engine, limits_for, open_engine
from mazejudge.judging.job import Job
from mazejudge.judging.results import CaseResult
from mazejudge.judging.submissions import Submission
from mazejudge.judging.suite import Suite, load_suite
from mazejudge.packages.package import Timing
from mazejudge.problem import Problem
from mazejudge.programs.bundle import UnknownLanguage
from mazejudge.progress import Progress
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import LimitOptions
from mazejudge.running.toolchain import MissingTool, find_toolchain
from mazejudge.verdict import Verdict

GENEROUS_SECONDS = 60


@dataclass(frozen=True)
class Entrant:
    solution: Solution
    submission: Submission

    def bounding(self, suite: Suite, side: str) -> set[int]:
        """The cases on which it bounds the time limit from that side."""
        rules = [each for each in self.solution.expectations if each.bounds_limit == side]
        numbered = enumerate(suite.cases)
        return {index for index, case in numbered if any(each.covers(case.name) for each in rules)}


def entrants(suite: Suite, engine: Engine) -> tuple[list[Entrant], dict[str, str]]:
    """The solutions that can run, and by name why each other cannot."""
    found, left_out, languages = [], {}, load_languages()
    has_pypy = False
    if suite.package and suite.package.prefers_pypy:
        with suppress(MissingTool):
            has_pypy = bool(find_toolchain(languages["pypy"]))
    for solution in catalogue(suite.problem) if suite.problem else ():
        try:
            bundle = solution.origin.bundle
            if bundle.language == "executable":
                raise UnknownLanguage("no source in a known language")
            if (
                has_pypy
                and bundle.language == "python"
                and b"numpy" not in bundle.files[bundle.main]
            ):
                bundle = replace(bundle, language="pypy")
            language = bundle.source(languages).language
            if engine.compiler:
                engine.compiler.toolchain(language)
        except MissingTool as error:
            left_out[solution.name] = str(error).removeprefix(f"{solution.path}: ")
            continue
        submission = Submission(solution.name, language, solution.name, partial(replace, bundle))
        found.append(Entrant(solution, submission))
    return found, left_out


def generous_jobs(
    suite: Suite, runners: Sequence[Entrant], options: LimitOptions
) -> dict[str, Job]:
    """By name, a job for each solution that the limit must leave room for, on those cases."""
    limits = limits_for(suite, replace(options, time_limit=GENEROUS_SECONDS, time_scale=1))
    return {
        each.solution.name: Job(
            each.submission, suite, limits(each.submission.language), is_timeout, only
        )
        for each in runners
        if (only := each.bounding(suite, "lower"))
    }


def is_timeout(result: CaseResult) -> bool:
    return result.verdict is Verdict.TLE


def least_limit(slowest_seconds: float, timing: Timing) -> float:
    steps = math.ceil(slowest_seconds * timing.to_limit / timing.resolution - 1e-9)
    return round(max(steps, 1) * timing.resolution, 6)


def derived(suite: Suite, jobs: Sequence[Job]) -> Suite:
    """The suite with the limit that these finished jobs call for."""
    assert suite.problem
    assert suite.package
    times = [
        (case.cpu_seconds, job.submission.path, job.submission.language.name)
        for job in jobs
        for case in job.kept_results().values()
        if case.verdict not in (Verdict.JE, Verdict.TLE)
    ]
    if not times:
        note = (
            "the package states no time limit, and no accepted solution runs here to derive one "
            f"from; {suite.problem.time_limit_seconds:g} s is used, and --time-limit sets another"
        )
        return replace(suite, notes=[*suite.notes, note])
    (slowest, name, language), timing = max(times), suite.package.timing
    seconds = least_limit(slowest, timing)
    note = (
        f"the package states no time limit; {seconds:g} s is {timing.to_limit:g} times the "
        f"{slowest:.2f} s of {name} ({language}), rounded up to a multiple of "
        f"{timing.resolution:g} s"
    )
    problem = replace(suite.problem, time_limit_seconds=seconds)
    return replace(suite, problem=problem, notes=[*suite.notes, note])


def with_time_limit(suite: Suite, engine: Engine) -> Suite:
    if suite.package is None or suite.package.time_limit_seconds is not None:
        return suite
    jobs = list(generous_jobs(suite, entrants(suite, engine)[0], LimitOptions()).values())
    engine.run(jobs)
    return derived(suite, jobs)


def settled(
    problem: Problem[Any],
    sandbox: bool,
    jobs: int | None,
    cache: bool,
    progress: Progress,
    cluster: str | None = None,
) -> Problem[Any]:
    """The problem with a time limit, for a command that has no engine of its own."""
    if problem._package is None or problem._package.time_limit_seconds is not None:
        return problem
    with open_engine(
        sandbox=sandbox, jobs=jobs, cache=cache, progress=progress, cluster=cluster
    ) as engine:
        suite = load_suite(problem, None, engine.threads, progress)
        engine.hide(suite.hidden)
        return with_time_limit(suite, engine).problem or problem
