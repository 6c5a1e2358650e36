"""Chooses the writer of a format."""

import re

from mazejudge.exporting.dmoj import write_dmoj
from mazejudge.exporting.kattis import write_2025, write_domjudge, write_legacy
from mazejudge.exporting.package import ExportedPackage
from mazejudge.judging.engine import Engine
from mazejudge.judging.own_solutions import runnable_solutions
from mazejudge.judging.time_limit import with_time_limit
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.comparison import Comparison
from mazejudge.running.limits import LimitOptions

FORMATS = ["kattis", "domjudge", "dmoj", "plain"]


def exported(
    loaded: LoadedProblem, engine: Engine, format: str, version: str | None, all_solutions: bool
) -> ExportedPackage:
    is_legacy = format == "kattis" and version in (None, "legacy")
    if format != "plain" and not is_legacy:
        loaded = with_time_limit(loaded, engine)
    package = ExportedPackage(loaded, engine.context, format, all_solutions, notes=[*loaded.notes])
    if is_legacy:
        write_legacy(package, _partly_right(loaded, engine))
    elif format == "kattis":
        write_2025(package, str(version))
    else:
        {"domjudge": write_domjudge, "dmoj": write_dmoj, "plain": _write_plain}[format](package)
    return package


def _write_plain(package: ExportedPackage) -> None:
    loaded = package.loaded
    for index in range(len(loaded.tests)):
        package.add_case(package.number(index), index, ".out")
    checkers = loaded.rules.checkers
    is_simple = all(isinstance(each, Comparison) and not each.has_tolerance for each in checkers)
    if loaded.scoring or not (is_simple and loaded.rules.is_plain):
        package.notes.append(
            "only the tests are written: set up the checker and scores on the judge"
        )


def _partly_right(loaded: LoadedProblem, engine: Engine) -> set[str]:
    if loaded.scoring is None:
        return set()
    wrong = [each for each in runnable_solutions(loaded, engine)[0] if not each.is_correct]
    jobs = [engine.job(each, loaded, LimitOptions()) for each in wrong]
    engine.run(jobs)
    return {job.solution.name for job in jobs if job.result().score}


def kattis_notes(package: ExportedPackage, name: str) -> list[str]:
    notes = []
    if b"time_limit" not in bytes(package.files["problem.yaml"]):
        notes.append("Kattis derives the time limit from the accepted solutions")
    if not re.fullmatch("[a-z0-9]+", name):
        notes.append(
            f"Kattis wants a package's name in lower-case letters and digits, which {name} is not"
        )
    return notes
