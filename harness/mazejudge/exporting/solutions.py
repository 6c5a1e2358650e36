"""A problem's solutions, filed by Kattis's folders."""

from collections.abc import Container
from pathlib import Path

from mazejudge.catalogue import Solution, catalogue
from mazejudge.expectations import KATTIS_VERDICTS, glob_matches, kattis_verdicts
from mazejudge.exporting.draft import Draft, safe_name
from mazejudge.files import some
from mazejudge.running.languages import load_languages
from mazejudge.running.toolchain import MissingTool
from mazejudge.verdict import Verdict

_FOLDERS = {
    "accepted": KATTIS_VERDICTS["AC"],
    "wrong_answer": KATTIS_VERDICTS["WA"],
    "time_limit_exceeded": KATTIS_VERDICTS["TLE"],
    "run_time_error": KATTIS_VERDICTS["RTE"],
}
_NEW_FOLDERS = {"rejected": kattis_verdicts("WA", "TLE", "RTE")}


def add_solutions(draft: Draft, top: str, is_legacy: bool, partial: Container[str] = ()) -> None:
    """`partial` names those that earn some points, which legacy Kattis counts as accepted."""
    folders, left_out = _FOLDERS if is_legacy else _FOLDERS | _NEW_FOLDERS, []
    for solution in _chosen(draft):
        folder = next(
            (name for name, verdicts in folders.items() if solution.verdicts <= verdicts), None
        )
        if solution.name in partial:
            folder = "partially_accepted"
        if folder and Verdict.CE not in solution.verdicts and solution.verdicts:
            _add(draft, f"{top}/{folder}", solution)
        else:
            left_out.append(solution.name)
    if left_out:
        cause = "left out, since the format has no folder for their verdicts"
        draft.notes.append(f"{cause}: {', '.join(some(left_out))}")


def _chosen(draft: Draft) -> list[Solution]:
    if (problem := draft.suite.problem) is None:
        return []
    every, globs = catalogue(problem), ("*",) if draft.all_solutions else problem.exported_solutions
    chosen = [each for each in every if any(glob_matches(glob, each.name) for glob in globs)]
    if len(chosen) < len(every):
        draft.notes.append(
            f"the problem exports {len(chosen)} of its {len(every)} solutions; --all-solutions "
            "adds the rest"
        )
    return chosen


def _add(draft: Draft, folder: str, solution: Solution) -> None:
    try:
        source = solution.origin.bundle.source(load_languages())
    except MissingTool as error:
        draft.notes.append(f"left out: {error}")
        return
    name = Path(safe_name(solution.path.name))
    while any(each.startswith(f"{folder}/{name}") for each in draft.files):
        name = name.with_stem(f"{name.stem}-2")
    if source.others or source.language.finds_main_class:  # Java's file is named for its class.
        files = [(source.file_name, source.data), *source.others]
        draft.add(f"{folder}/{str(name).replace('.', '_')}", dict(files))
    else:
        suffix = ".py" if source.language.name == "pypy" else name.suffix
        draft.files[f"{folder}/{name.with_suffix(suffix)}"] = source.data
