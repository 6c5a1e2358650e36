"""What `judge` and `grade` both do before and after the engine's run."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mazejudge.base.errors import MazejudgeError, UsageError
from mazejudge.base.files import StrPath, some
from mazejudge.checking.options import RuleOptions
from mazejudge.judging.engine import Engine
from mazejudge.judging.job import Job
from mazejudge.judging.time_limit import with_time_limit
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.loading.tests import with_tests
from mazejudge.model.bundle import C_FAMILY, Bundle
from mazejudge.model.results import SubmissionResult
from mazejudge.model.solution import Solution
from mazejudge.model.verdict import Verdict
from mazejudge.running.compiler import CompileError
from mazejudge.running.context import RunContext
from mazejudge.running.limits import LimitOptions, stack_notes
from mazejudge.running.toolchain import MissingTool


def ready_to_judge(
    loaded: LoadedProblem,
    engine: Engine,
    *,
    tests: StrPath | Iterable[StrPath] | None,
    rules: RuleOptions,
    options: LimitOptions,
    submissions: Sequence[Solution],
    is_local: bool,
) -> LoadedProblem:
    """With its tests, its checkers built, and its time limit settled."""
    context = engine.context
    folders = [tests] if isinstance(tests, str | os.PathLike) else list(tests or ())
    loaded = _with_all_tests(loaded, context, folders, rules, submissions)
    if context.run_options.files and loaded.rules.interactor:
        raise UsageError("--files does not go with an interactor, whose input must stay secret")
    if is_local:
        _build_checkers(loaded, context)
        _require_standard(submissions, context)
    loaded = replace(loaded, gives_points=_gives_points(loaded, context))
    return with_time_limit(loaded, engine) if options.time_limit is None else loaded


def notes_on(
    loaded: LoadedProblem, work: Sequence[Job], results: Sequence[SubmissionResult]
) -> list[str]:
    """All but those of the engine and of the run options."""
    return [
        *loaded.notes,
        *stack_notes(job.limits for job in work),
        *_pypy_notes(loaded, results),
        *_submission_notes(work, results),
    ]


def _with_all_tests(
    loaded: LoadedProblem,
    context: RunContext,
    folders: list[StrPath],
    rules: RuleOptions,
    submissions: Sequence[Solution],
) -> LoadedProblem:
    """`folders` take the place of a problem's set, and are added to a plain folder of tests."""
    is_plain = loaded.problem is None
    own = None if is_plain or not folders else folders.pop(0)
    first = joined = with_tests(loaded, context, own, rules, submissions)
    for folder in folders:
        if not os.path.isdir(folder):
            raise UsageError(f"--tests {os.fspath(folder)}: there is no such folder")
        context.hide(folder)
        source = replace(loaded, path=Path(folder)) if is_plain else loaded
        more = with_tests(source, context, None if is_plain else folder, rules, submissions)
        known = {os.path.realpath(test.shown_path) for test in joined.tests}
        tests = [
            replace(test, name=os.path.join(os.path.normpath(folder), test.name))
            for test in more.tests
            if os.path.realpath(test.shown_path) not in known
        ]
        output_mib = max(each.limits.output_mib or 0 for each in (joined, more))
        joined = replace(
            joined,
            tests=(*joined.tests, *tests),
            scoring=None,
            limits=replace(joined.limits, output_mib=output_mib),
            notes=tuple(dict.fromkeys((*joined.notes, *more.notes))),
        )
    if first.scoring and not joined.scoring:
        return joined.with_notes("no score is given, since tests of several folders were joined")
    return joined


def _build_checkers(loaded: LoadedProblem, context: RunContext) -> None:
    """One that does not compile is named once, before any judging."""
    for rules in {loaded.rules_for(test) for test in loaded.tests}:
        for program in rules.programs:
            context.pool.build(program)


def _require_standard(submissions: Sequence[Solution], context: RunContext) -> None:
    """A mistyped --std is the call's fault, not that of each submission."""
    for name in {each.language for each in submissions if context.run_options.std} & {*C_FAMILY}:
        with suppress(MissingTool):
            empty = Bundle(language=name, main="", files={})
            context.compiler.require_standard(context.run_options.applied(empty))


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


def _submission_notes(work: Sequence[Job], results: Sequence[SubmissionResult]) -> list[str]:
    """Equal ones stand together."""
    places: dict[str, list[str]] = {}
    for job, result in zip(work, results, strict=True):
        if case := next((each for each in result.cases if each.note), None):
            places.setdefault(case.note, []).append(f"{result.path} on {case.name}")
        for note in _build_notes(job, result):
            places.setdefault(note, []).append(result.path)
    return some([f"{note} ({'; '.join(some(where))})" for note, where in places.items()], 10)


def _build_notes(job: Job, result: SubmissionResult) -> list[str]:
    if result.verdict is Verdict.AC and not result.standard:
        return []
    from mazejudge.running.hints import hints, newer_standard_note

    notes = [newer_standard_note(result.standard)] if result.standard else []
    if result.verdict not in (Verdict.AC, Verdict.JE):
        case = result.first_failure
        with suppress(MazejudgeError, CompileError):  # It has been changed or removed since.
            notes += hints(
                job.bundle(), result.verdict, result.message, case.actual if case else ""
            )
    return notes


def _pypy_notes(loaded: LoadedProblem, results: Sequence[SubmissionResult]) -> list[str]:
    slow = any(
        each.language == "python"
        and each.verdict is Verdict.TLE
        and each.cpu_seconds > each.time_limit_seconds
        for each in results
    )
    if slow and loaded.prefers_pypy:
        return ["Kattis runs Python on PyPy, which is often faster: try --language pypy"]
    return []
