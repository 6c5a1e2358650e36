"""A problem's solutions, filed by Kattis's folders."""

from collections.abc import Container
from pathlib import Path

from mazejudge.exporting.package import ExportedPackage, safe_name
from mazejudge.model.expectations import KATTIS_VERDICTS, glob_matches, kattis_verdicts
from mazejudge.model.solution import Solution
from mazejudge.model.verdict import Verdict
from mazejudge.running.toolchain import MissingTool

_FOLDERS = {
    "accepted": KATTIS_VERDICTS["AC"],
    "wrong_answer": KATTIS_VERDICTS["WA"],
    "time_limit_exceeded": KATTIS_VERDICTS["TLE"],
    "run_time_error": KATTIS_VERDICTS["RTE"],
}
_NEW_FOLDERS = {"rejected": kattis_verdicts("WA", "TLE", "RTE")}


def add_solutions(
    package: ExportedPackage, top: str, is_legacy: bool, partial: Container[str] = ()
) -> None:
    """`partial` names those that earn some points, which legacy Kattis counts as accepted."""
    folders, left_out = _FOLDERS if is_legacy else _FOLDERS | _NEW_FOLDERS, []
    for solution in _chosen(package):
        folder = next(
            (name for name, verdicts in folders.items() if solution.verdicts <= verdicts), None
        )
        if solution.name in partial:
            folder = "partially_accepted"
        if folder and Verdict.CE not in solution.verdicts and solution.verdicts:
            _add(package, f"{top}/{folder}", solution)
        else:
            left_out.append(solution.name)
    package.note("left out, since the format has no folder for their verdicts", left_out)
    package.note("left out, since their folder names no verdict", [*package.loaded.stray_solutions])


def _chosen(package: ExportedPackage) -> list[Solution]:
    if (problem := package.loaded.problem) is None:
        return []
    every, globs = (
        package.loaded.solutions,
        ("*",) if package.all_solutions else problem.exported_solutions,
    )
    chosen = [each for each in every if any(glob_matches(glob, each.name) for glob in globs)]
    if len(chosen) < len(every):
        package.notes.append(
            f"the problem exports {len(chosen)} of its {len(every)} solutions; --all-solutions "
            "adds the rest"
        )
    return chosen


def _add(package: ExportedPackage, folder: str, solution: Solution) -> None:
    try:
        bundle, language = package.prepared(solution.program)
    except MissingTool as error:
        package.notes.append(f"left out: {error}")
        return
    name = Path(safe_name(solution.path.name))
    while any(each.startswith(f"{folder}/{name}") for each in package.files):
        name = name.with_stem(f"{name.stem}-2")
    if len(bundle.files) > 1 or language.finds_main_class:  # Java's file is named for its class.
        package.add(f"{folder}/{str(name).replace('.', '_')}", dict(bundle.files))
    else:
        suffix = ".py" if language.name == "pypy" else name.suffix
        package.files[f"{folder}/{name.with_suffix(suffix)}"] = bundle.source
