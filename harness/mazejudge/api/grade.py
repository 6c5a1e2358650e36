"""`grade`: from an export of a class or a contest to one result for each person."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from mazejudge.api.judging_steps import notes_on, ready_to_judge
from mazejudge.api.machines import open_engine
from mazejudge.base.errors import UsageError, unknown_name
from mazejudge.base.files import StrPath
from mazejudge.base.progress import Progress, silent
from mazejudge.base.temporary import temporary_folder
from mazejudge.checking.options import RuleOptions
from mazejudge.grading.attempts import AttemptFinder
from mazejudge.grading.classes import Class, read_class
from mazejudge.grading.contest import Contest, load_contest
from mazejudge.grading.listing import listed
from mazejudge.grading.marking import ATTEMPT_RULES, Marker
from mazejudge.grading.results import Grading
from mazejudge.grading.scoreboard import scoreboard
from mazejudge.judging.outlining import outline_of
from mazejudge.loading.loader import ProblemName
from mazejudge.model.program import Program
from mazejudge.model.results import Judgement
from mazejudge.reports.destinations import is_report
from mazejudge.running.context import RunContext
from mazejudge.running.limits import LimitOptions
from mazejudge.running.options import RunOptions


def grade(
    problem: ProblemName,
    submissions: StrPath | Iterable[StrPath],
    *,
    roster: StrPath | None = None,
    main: str | Iterable[str] = (),
    attempt: str = "best",
    tests: StrPath | None = None,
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
) -> Grading:
    """Give each person in a folder or zip of submissions one result on each problem.

    `problem` may be a folder of problems. `roster` is a CSV file of everybody who should have a
    row. `main` names the file to judge, and `attempt` says which of several counts: `best`, `first`
    or `last`. The other keywords are those of `judge`.
    """
    if attempt not in ATTEMPT_RULES:
        raise unknown_name("rule for attempts", attempt, list(ATTEMPT_RULES))
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    rules = RuleOptions(
        compare=compare,
        float_tolerance=float_tolerance,
        checker=checker,
        checker_protocol=checker_protocol,
        interactor=interactor,
    )
    run_options = RunOptions.of(debug, std, include_dirs, defines, files)
    context = RunContext(
        sandbox=sandbox, jobs=jobs, cache=cache, progress=progress, run_options=run_options
    )
    with context, temporary_folder() as copies:
        paths = _distinct(submissions)
        tops = [listed(path) for path in paths]
        context.hide(*paths, copies, *([] if roster is None else [roster]))
        contest = load_contest(problem, tops, context)
        if tests is not None and contest.names.is_contest:
            raise UsageError(f"--tests is for one problem, and {contest.title} holds several")
        forced = context.language(language) if language else None
        names = [main] if isinstance(main, str) else list(main)
        finder = AttemptFinder(contest.names, context.languages, forced, names)
        is_hosts = _hosts_test(problem, roster, tests, checker, interactor)
        everybody = read_class(tops, roster, finder, copies, is_hosts)
        with open_engine(context, cluster, jobs) as engine:
            markers = {}
            for name, loaded in contest.problems.items():  # A broken one stops all before any run.
                ready = ready_to_judge(
                    loaded,
                    engine,
                    tests=tests,
                    rules=rules,
                    options=options,
                    submissions=(),
                    is_local=not cluster,
                )
                markers[name] = Marker(
                    engine, ready, options, attempt, forced.name if forced else None
                )
            return _graded(contest, everybody, markers)


def _distinct(submissions: StrPath | Iterable[StrPath]) -> Sequence[str]:
    named = [submissions] if isinstance(submissions, str | os.PathLike) else submissions
    if not (paths := {os.path.realpath(path): os.fspath(path) for path in named}):
        raise UsageError("there are no submissions to grade")
    return list(paths.values())


def _hosts_test(*given: object) -> Callable[[Path], bool]:
    """A host may work in the folder of submissions, and have the reports written there."""
    in_use = {os.path.realpath(each) for each in given if isinstance(each, str | os.PathLike)}
    return lambda path: os.path.realpath(path) in in_use or is_report(path)


def _graded(contest: Contest, everybody: Class, markers: Mapping[str, Marker]) -> Grading:
    marks = {
        name: marker.mark({person: own[name] for person, own in everybody.handins.items()})
        for name, marker in markers.items()
    }
    results = {person: {n: marks[n][person] for n in markers} for person in everybody.handins}
    blanks = {name: marker.blank for name, marker in markers.items()}
    minimised = [name for name, marker in markers.items() if marker.loaded.lower_is_better]
    notes = [*contest.notes, *everybody.notes]
    for name, marker in markers.items():
        own = notes_on(marker.loaded, marker.jobs, marker.counted)
        notes += [f"{name}: {note}" if len(markers) > 1 else note for note in own]
    if 0 < len(minimised) < len(markers):
        notes.append(
            f"less is better in {', '.join(minimised)}, which only breaks ties in the total"
        )
    unbounded = [n for n, each in markers.items() if each.max_score is None and n not in minimised]
    if unbounded and len(markers) > 1:
        notes.append(
            f"there is no full score in {', '.join(unbounded)}, so the checker's points are added "
            "to the total as they are, and may outweigh the other problems"
        )
    any_marker = next(iter(markers.values()))
    context = any_marker.engine.context
    languages = {each.language for marker in markers.values() for each in marker.counted}
    return Grading(
        title=contest.title,
        contestants=scoreboard(results, blanks, everybody.attendance, minimised),
        judgements={name: _judgement(name, marker) for name, marker in markers.items()},
        definitions={name: marker.loaded.problem for name, marker in markers.items()},
        sandbox=context.is_sandboxed,
        time_scale=any_marker.options.time_scale,
        notes=(*notes, *any_marker.engine.notes, *context.run_options.notes(languages)),
    )


def _judgement(name: str, marker: Marker) -> Judgement:
    return Judgement(
        problem=name,
        submissions=tuple(marker.counted),
        case_count=len(marker.loaded.tests),
        case_names=tuple(case.name for case in marker.loaded.tests),
        max_score=marker.max_score,
        sandbox=marker.engine.context.is_sandboxed,
        time_scale=marker.options.time_scale,
        outline=outline_of(marker.loaded),
    )
