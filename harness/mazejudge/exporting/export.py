"""`export`: the whole job, from a problem to a folder or a zip."""

import re
from pathlib import Path
from typing import Any

from mazejudge.comparison import Comparison
from mazejudge.errors import UsageError, unknown_name
from mazejudge.exporting.dmoj import write_dmoj
from mazejudge.exporting.draft import Draft
from mazejudge.exporting.kattis import write_2025, write_domjudge, write_legacy
from mazejudge.exporting.output import check_output, write_output
from mazejudge.files import StrPath, is_zip
from mazejudge.judging.engine import Engine, limits_for, open_engine
from mazejudge.judging.job import Job
from mazejudge.judging.suite import Suite, load_suite
from mazejudge.judging.time_limit import entrants, with_time_limit
from mazejudge.problem import Problem
from mazejudge.progress import Progress, silent
from mazejudge.registry import private_paths, problem_or_folder
from mazejudge.running.limits import LimitOptions

_FORMATS = ["kattis", "domjudge", "dmoj", "plain"]
_KATTIS_VERSIONS = ["legacy", "2025-09", "2023-07-draft"]


def export(
    problem: StrPath | Problem[Any],
    output: StrPath,
    *,
    format: str,
    format_version: str | None = None,
    tests: StrPath | None = None,
    all_solutions: bool = False,
    force: bool = False,
    jobs: int | None = None,
    sandbox: bool = True,
    progress: Progress = silent,
) -> list[str]:
    """Write the problem as a folder or, if `output` ends in `.zip`, a zip. DOMjudge's is a zip.

    Returns notes on what the format could not take.
    """
    if format not in _FORMATS:
        raise unknown_name("format", format, _FORMATS)
    if format_version is not None and format != "kattis":
        raise UsageError("--format-version goes with --format kattis")
    if format_version not in (None, *_KATTIS_VERSIONS):
        raise unknown_name("Kattis format version", str(format_version), _KATTIS_VERSIONS)
    named, output = problem_or_folder(problem), Path(output)
    as_zip = output.suffix.lower() == ".zip" or format == "domjudge"
    if as_zip and output.is_dir():
        raise UsageError(f"{output} is a folder, and this export is a zip: name a .zip file")
    sources = [named] if isinstance(named, Path) else private_paths(named)
    if not isinstance(problem, Problem) and is_zip(problem):
        sources.append(Path(problem))
    check_output(output, force, [*sources, *([] if tests is None else [Path(tests)])])
    with open_engine(sandbox=sandbox, jobs=jobs, cache=True, progress=progress) as engine:
        suite = load_suite(named, tests, engine.threads, progress)
        engine.hide(suite.hidden)
        if disputed := [case.name for case in suite.cases if case.disputed_by]:
            raise UsageError(
                f"the reference disputes the answer of {disputed[0]}: mend the set first"
            )
        is_legacy = format == "kattis" and format_version in (None, "legacy")
        if format != "plain" and not is_legacy:
            suite = with_time_limit(suite, engine)
        draft = Draft(suite, format, all_solutions, notes=list(suite.notes))
        if is_legacy:
            write_legacy(draft, _partly_right(suite, engine))
        elif format == "kattis":
            write_2025(draft, str(format_version))
        else:
            {"domjudge": write_domjudge, "dmoj": write_dmoj, "plain": _write_plain}[format](draft)
    if format == "kattis":
        draft.notes += _kattis_notes(draft, output.stem if as_zip else output.resolve().name)
    write_output(draft.files, output, as_zip)
    return draft.notes


def _write_plain(draft: Draft) -> None:
    suite = draft.suite
    for index in range(len(suite.cases)):
        draft.add_case(draft.number(index), index, ".out")
    checkers = suite.rules.checkers
    is_simple = all(isinstance(each, Comparison) and not each.has_tolerance for each in checkers)
    if suite.scoring or not (is_simple and suite.rules.is_plain):
        draft.notes.append("only the tests are written: set up the checker and scores on the judge")


def _partly_right(suite: Suite, engine: Engine) -> set[str]:
    if suite.scoring is None:
        return set()
    limits = limits_for(suite, LimitOptions())
    wrong = [each.submission for each in entrants(suite, engine)[0] if not each.solution.is_correct]
    jobs = [Job(submission, suite, limits(submission.language)) for submission in wrong]
    engine.run(jobs)
    return {job.submission.path for job in jobs if job.result().score}


def _kattis_notes(draft: Draft, name: str) -> list[str]:
    notes = []
    if b"time_limit" not in bytes(draft.files["problem.yaml"]):
        notes.append("Kattis derives the time limit from the accepted solutions")
    if not re.fullmatch("[a-z0-9]+", name):
        notes.append(
            f"Kattis wants a package's name in lower-case letters and digits, which {name} is not"
        )
    return notes
