"""`judge`: the whole job, from paths to verdicts."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from mazejudge.api.machines import open_engine
from mazejudge.base.errors import Interrupted, MazejudgeError, UsageError
from mazejudge.base.files import StrPath, some
from mazejudge.base.progress import Progress, silent
from mazejudge.checking.options import RuleOptions
from mazejudge.judging.job import Job, never
from mazejudge.judging.ranking import ranked
from mazejudge.judging.submissions import find_submissions
from mazejudge.judging.time_limit import with_time_limit
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.loading.loader import ProblemName, load
from mazejudge.loading.tests import with_tests
from mazejudge.model.problem import can_shrink
from mazejudge.model.program import Program
from mazejudge.model.results import Judgement, SubmissionResult
from mazejudge.model.verdict import Verdict
from mazejudge.running.context import RunContext
from mazejudge.running.limits import LimitOptions, stack_notes
from mazejudge.running.options import RunOptions


def judge(
    problem: ProblemName,
    solutions: StrPath | Iterable[StrPath],
    *,
    tests: StrPath | None = None,
    run_all: bool = False,
    shrink: bool = False,
    compare: str | None = None,
    float_tolerance: float | None = None,
    checker: StrPath | Program | None = None,
    checker_protocol: str | None = None,
    interactor: StrPath | Program | None = None,
    language: str | None = None,
    debug: bool = False,
    std: str | None = None,
    include_dirs: Iterable[StrPath] = (),
    defines: Iterable[str] = (),
    files: tuple[str, str] | None = None,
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
        compare=compare,
        float_tolerance=float_tolerance,
        checker=checker,
        checker_protocol=checker_protocol,
        interactor=interactor,
    )
    named = [solutions] if isinstance(solutions, str | os.PathLike) else solutions
    paths = [os.fspath(path) for path in named]
    if shrink and cluster:
        raise UsageError("--shrink runs on this machine: judge again without --cluster to shrink")
    run_options = RunOptions.of(debug, std, include_dirs, defines, files)
    with RunContext(
        sandbox=sandbox, jobs=jobs, cache=cache, progress=progress, run_options=run_options
    ) as context:
        loaded = load(problem, context)
        if shrink and not (loaded.problem and can_shrink(loaded.problem)):
            raise UsageError(
                "--shrink needs a problem that can tell valid inputs: it has no validator"
            )
        handed_in = find_submissions(paths, context, language)
        submissions = handed_in.found
        context.hide(*paths)
        with open_engine(context, cluster, jobs) as engine:
            # In a folder, a missing compiler is one submission's JE and does not stop the rest.
            for name in {each.language for each in submissions if each.name in paths}:
                engine.machines.require(context.language(name))
            loaded = with_tests(loaded, context, tests, rules, submissions)
            if not cluster:
                _build_checkers(loaded, context)
            loaded = replace(loaded, gives_points=_gives_points(loaded, context))
            if time_limit is None:
                loaded = with_time_limit(loaded, engine)
            work = [engine.job(s, loaded, options, never if run_all else None) for s in submissions]
            engine.run(work)
        results = [job.result() for job in work]
        shrink_notes, interrupted = _shrink(work, results, context) if shrink else ([], False)
    notes = [*loaded.notes, *engine.notes, *stack_notes(job.limits for job in work)]
    notes += [*_pypy_notes(loaded, results), *_case_notes(results), *handed_in.notes]
    notes += run_options.notes(each.language for each in submissions)
    judgement = Judgement(
        problem=loaded.name,
        submissions=ranked(results, loaded.lower_is_better),
        case_count=len(loaded.tests),
        case_names=tuple(case.name for case in loaded.tests),
        max_score=loaded.scoring.max_score if loaded.scoring else None,
        sandbox=sandbox,
        time_scale=time_scale,
        notes=(*notes, *shrink_notes),
        skipped=tuple(handed_in.skipped),
    )
    if interrupted:
        raise Interrupted(judgement)
    return judgement


def _build_checkers(loaded: LoadedProblem, context: RunContext) -> None:
    """One that does not compile is named once, before any judging."""
    for rules in {loaded.rules_for(test) for test in loaded.tests}:
        for program in rules.programs:
            context.pool.build(program)


def _gives_points(loaded: LoadedProblem, context: RunContext) -> bool:
    """Ask the checker about a right output. A submission may never get as far as the checker."""
    rules, test = loaded.rules, loaded.tests[0]
    if loaded.scoring or loaded.brings_tests or rules.interactor or not rules.programs:
        return False
    if any(each.protocol == "cms" for each in rules.programs):
        return True
    with suppress(MazejudgeError):  # Judging will say what is wrong with it.
        check = rules.check(test.input_path, test.answer_path, test.answer_path, context.pool)
        return (check.score, check.share) != (None, None)
    return False


def _case_notes(results: list[SubmissionResult]) -> list[str]:
    """The first of each submission, with equal ones together."""
    places: dict[str, list[str]] = {}
    for result in results:
        if case := next((each for each in result.cases if each.note), None):
            places.setdefault(case.note, []).append(f"{result.path} on {case.name}")
    return some([f"{note} ({'; '.join(some(where))})" for note, where in places.items()], 10)


def _pypy_notes(loaded: LoadedProblem, results: list[SubmissionResult]) -> list[str]:
    slow = any(
        each.language == "python"
        and each.verdict is Verdict.TLE
        and each.cpu_seconds > each.time_limit_seconds
        for each in results
    )
    if slow and loaded.prefers_pypy:
        return ["Kattis runs Python on PyPy, which is often faster: try --language pypy"]
    return []


def _shrink(
    work: list[Job], results: list[SubmissionResult], context: RunContext
) -> tuple[list[str], bool]:
    """Adds to the results. Returns its notes, and whether Ctrl-C stopped it."""
    from mazejudge.stressing.failed_case import shrink_failures

    notes: list[str] = []
    try:
        shrink_failures(work, results, notes, context)
    except KeyboardInterrupt:
        return [*notes, "shrinking was interrupted; the verdicts are complete"], True
    return notes, False
