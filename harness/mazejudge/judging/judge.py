"""`judge`: the whole job, from paths to verdicts."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from mazejudge.cores import timing_workers
from mazejudge.errors import UsageError
from mazejudge.files import StrPath
from mazejudge.judging.ranking import ranked
from mazejudge.judging.results import Judgement, SubmissionResult
from mazejudge.judging.schedule import Job, limits_for, run_jobs
from mazejudge.judging.submissions import find_submissions
from mazejudge.judging.suite import Suite, load_suite, problem_or_folder
from mazejudge.problem import Problem
from mazejudge.progress import Progress, silent
from mazejudge.running.compiler import Compiler
from mazejudge.running.isolation import choose_layers
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import LimitOptions, stack_notes
from mazejudge.running.sandbox import Sandbox
from mazejudge.verdict import Verdict


def judge(
    problem: StrPath | Problem[Any],
    solutions: StrPath | Iterable[StrPath],
    *,
    tests: StrPath | None = None,
    run_all: bool = False,
    shrink: bool = False,
    language: str | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    time_scale: float = 1,
    sandbox: bool = True,
    progress: Progress = silent,
) -> Judgement:
    """Judge source files, executables or folders of them, on the standard set or on `tests`.

    `problem` may also be a plain folder of tests. A submission stops at its first failure unless
    `run_all`; `shrink` then reduces that failure. `time_limit` is in seconds and `memory_limit` in
    MiB, and neither gets a language's allowance.
    """
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    paths = [solutions] if isinstance(solutions, str | os.PathLike) else list(solutions)
    threads, named = timing_workers(jobs), problem_or_folder(problem)
    submissions, skipped = find_submissions(paths, load_languages(), language)
    compiler = Compiler(Sandbox(choose_layers(sandbox)))
    for submission in submissions:
        # In a folder, a missing compiler is one submission's JE and does not stop the rest.
        if submission.named_directly:
            compiler.toolchain(submission.language)
    suite = load_suite(named, tests, threads, progress)
    compiler.sandbox.hide([*suite.hidden, *paths])

    if shrink and not (suite.problem and suite.problem.shrink):
        raise UsageError(f"--shrink needs a problem with shrink steps, and {suite.name} has none")

    limits = limits_for(suite, options)
    work = [Job(submission, suite, limits(submission), run_all) for submission in submissions]
    run_jobs(work, suite, compiler, threads, progress)
    results = [_shrunk(job, suite, compiler, progress) if shrink else job.result() for job in work]
    notes = [*suite.notes, *stack_notes(job.limits for job in work)]
    return Judgement(
        case_names=tuple(case.name for case in suite.cases),
        problem=suite.name,
        submissions=ranked(results),
        case_count=len(suite.cases),
        sandbox=sandbox,
        time_scale=time_scale,
        notes=tuple(notes),
        skipped=tuple(skipped),
    )


def _shrunk(job: Job, suite: Suite, compiler: Compiler, progress: Progress) -> SubmissionResult:
    from mazejudge.stressing.failed_case import shrink_case

    result = job.result()
    failed = result.first_failure
    if failed is None or failed.verdict is Verdict.JE or suite.problem is None:
        return result
    case = suite.cases[result.cases.index(failed)]
    source = job.submission.source()
    shrunk = shrink_case(suite.problem, case, compiler, source, job.limits, progress)
    return replace(result, shrunk=shrunk)
