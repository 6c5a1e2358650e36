"""Chooses the writer of a format, and has its work tried."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from mazejudge.exporting.dmoj import write_dmoj
from mazejudge.exporting.kattis import write_2025, write_domjudge, write_legacy
from mazejudge.exporting.package import ExportedPackage, contents
from mazejudge.exporting.plain import write_plain
from mazejudge.exporting.python_program import MISSING_FILE, note_files_outside
from mazejudge.exporting.statement import title_of
from mazejudge.exporting.trial import FailedTrial, try_export
from mazejudge.judging.engine import Engine
from mazejudge.judging.own_solutions import runnable_solutions
from mazejudge.judging.time_limit import with_time_limit
from mazejudge.loading.about import About
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.running.limits import LimitOptions


@dataclass(frozen=True)
class Exporter:
    blank: ExportedPackage
    write: Callable[[ExportedPackage], None]
    engine: Engine

    def package(self, data_files: tuple[str, ...] = ()) -> ExportedPackage:
        package = self.blank.emptied(data_files=data_files)
        self.write(package)
        package.note("not carried over", [*package.about.others])
        return package

    def tried_package(self) -> ExportedPackage:
        """If the problem's code misses a file that lies in its folder, that is added."""
        package = self.package()
        while package.format != "plain":  # Which holds no program, and tries its own scores.
            try:
                try_export(package, self.engine)
                break
            except FailedTrial as error:
                missed = re.search(f"{MISSING_FILE}(.*?)(?:\\), but |$)", str(error), re.M)
                more = self.package((*package.data_files, missed[1])) if missed else package
                if more.files.keys() == package.files.keys():
                    raise
                package = more
        note_files_outside(package)
        return package


def exporter(
    loaded: LoadedProblem, engine: Engine, format: str, version: str | None, all_solutions: bool
) -> Exporter:
    is_legacy = format == "kattis" and version in (None, "legacy")
    if format != "plain" and not is_legacy:
        loaded = with_time_limit(loaded, engine)
    about = loaded.read_about() if loaded.read_about else About()
    title = loaded.name if format == "plain" else title_of(loaded, about)
    if about.titles and title not in about.titles.values():  # The caller has replaced it.
        about = replace(about, titles={})
    write: Callable[[ExportedPackage], None]
    if is_legacy:
        write = partial(write_legacy, partial=_partly_right(loaded, engine))
    elif format == "kattis":
        write = partial(write_2025, version=str(version))
    else:
        write = _WRITERS[format]
    blank = ExportedPackage(loaded, engine.context, format, title, about, all_solutions)
    return Exporter(blank, write, engine)


_WRITERS: dict[str, Callable[[ExportedPackage], None]] = {
    "domjudge": write_domjudge,
    "dmoj": write_dmoj,
    "plain": write_plain,
}
FORMATS = ["kattis", *_WRITERS]


def _partly_right(loaded: LoadedProblem, engine: Engine) -> set[str]:
    if loaded.scoring is None:
        return set()
    wrong = [each for each in runnable_solutions(loaded, engine)[0] if not each.is_correct]
    jobs = [engine.job(each, loaded, LimitOptions()) for each in wrong]
    engine.run(jobs)
    return {job.solution.name for job in jobs if job.result().score}


def add_kattis_notes(package: ExportedPackage, name: str) -> None:
    limits = package.loaded.limits
    if not re.search(rb"(?m)^  time_limit:", contents(package.files["problem.yaml"])):
        own = (
            "" if limits.derives_time else f", in place of the problem's {limits.time_seconds:g} s"
        )
        package.note(f"Kattis derives the time limit from the accepted solutions{own}")
    if not re.fullmatch("[a-z0-9]+", name):
        package.note(
            f"Kattis wants a package's name in lower-case letters and digits, which {name} is not"
        )
