"""`judge`: the whole job, from paths to verdicts."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mazejudge.errors import UsageError
from mazejudge.files import StrPath
from mazejudge.judging.engine import Engine, limits_for, open_engine
from mazejudge.judging.job import Job, never
from mazejudge.judging.ranking import ranked
from mazejudge.judging.results import Judgement, SubmissionResult
from mazejudge.judging.rules import RuleOptions
from mazejudge.judging.submissions import find_submissions
from mazejudge.judging.suite import Suite, load_suite
from mazejudge.problem import Problem
from mazejudge.programs.program import Program
from mazejudge.programs.scope import current_desks
from mazejudge.progress import Progress, silent
from mazejudge.registry import problem_or_folder
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import LimitOptions, stack_notes
from mazejudge.verdict import Verdict


def judge(
    problem: StrPath | Problem[Any],
    solutions: StrPath | Iterable[StrPath],
    *,
    tests: StrPath | None = None,
    run_all: bool = False,
    shrink: bool = False,
    compare: str | None = None,
    float_tolerance: float | None = None,
    checker: StrPath | Program | None = None,
    interactor: StrPath | Program | None = None,
    language: str | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    time_scale: float = 1,
    sandbox: bool = True,
    cache: bool = True,
    cluster: str | None = None,
    progress: Progress = silent,
) -> Judgement:
    """Judge source files, executables, or folders or zips of them, on a problem's set or `tests`.

    `problem` may also be a plain folder of tests. A submission stops when no later case can change
    its result, unless `run_all`; `shrink` then reduces its first failure. `time_limit` is in
    seconds and `memory_limit` in MiB, and neither gets a language's allowance.
    """
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    rules = RuleOptions(
        compare=compare, float_tolerance=float_tolerance, checker=checker, interactor=interactor
    )
    paths = [solutions] if isinstance(solutions, str | os.PathLike) else list(solutions)
    named = problem_or_folder(problem)
    if shrink and not (isinstance(named, Problem) and named._can_shrink):
        raise UsageError("--shrink needs a problem that can tell valid inputs: it has no validator")
    if shrink and cluster:
        raise UsageError("--shrink runs on this machine: judge again without --cluster to shrink")
    submissions, skipped = find_submissions(paths, load_languages(), language)
    with open_engine(
        sandbox=sandbox, jobs=jobs, cache=cache, progress=progress, cluster=cluster
    ) as engine:
        for submission in submissions:
            # In a folder, a missing compiler is one submission's JE and does not stop the rest.
            if submission.named_directly and engine.compiler:
                engine.compiler.toolchain(submission.language)
        suite = load_suite(named, tests, engine.threads, progress).with_rules(rules)
        engine.hide([*suite.hidden, *paths])
        if engine.compiler:  # A checker that does not compile is named once, before any judging.
            for each in {suite.rules_for(case) for case in suite.cases if case.rules} or {
                suite.rules
            }:
                for program in each.programs:
                    current_desks().build(program)
        if suite.package and time_limit is None:
            from mazejudge.judging.time_limit import with_time_limit

            suite = with_time_limit(suite, engine)
        limits, stop = limits_for(suite, options), never if run_all else None
        work = [Job(each, suite, limits(each.language), stop) for each in submissions]
        engine.run(work)
        results = [_shrunk(job, engine) if shrink else job.result() for job in work]
    notes = [*suite.notes, *engine.notes, *stack_notes(job.limits for job in work)]
    return Judgement(
        problem=suite.name,
        submissions=ranked(results, bool(suite.package and suite.package.lower_is_better)),
        case_count=len(suite.cases),
        case_names=tuple(case.name for case in suite.cases),
        max_score=suite.scoring.max_score if suite.scoring else None,
        sandbox=sandbox,
        time_scale=time_scale,
        notes=(*notes, *_pypy_notes(suite, results)),
        skipped=tuple(skipped),
    )


def _pypy_notes(suite: Suite, results: list[SubmissionResult]) -> list[str]:
    slow = any(each.language == "python" and each.verdict is Verdict.TLE for each in results)
    if slow and suite.package and suite.package.prefers_pypy:
        return ["Kattis runs Python on PyPy, which is often faster: try --language pypy"]
    return []


def _shrunk(job: Job, engine: Engine) -> SubmissionResult:
    from mazejudge.stressing.failed_case import shrink_case

    result, suite = job.result(), job.suite
    failed = result.first_failure
    if failed is None or failed.verdict is Verdict.JE or not (suite.problem and engine.compiler):
        return result
    case = next(each for each in suite.cases if each.name == failed.name)
    source = job.bundle().source(load_languages())
    shrunk = shrink_case(suite, case, engine.compiler, source, job.limits, engine.progress)
    return replace(result, shrunk=shrunk)
