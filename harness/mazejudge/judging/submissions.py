"""Turns the paths that the user gave into submissions."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, is_litter, is_zip, some, visible_files
from mazejudge.model.bundle import C_FAMILY
from mazejudge.model.program import bundle_of, program_from
from mazejudge.model.solution import Solution
from mazejudge.running.context import RunContext
from mazejudge.running.languages import Language, guess_language, language_of_file, named_language


@dataclass
class Submissions:
    found: list[Solution] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """The files in folders and zips that are no submissions."""
    notes: list[str] = field(default_factory=list)


def find_submissions(
    paths: Iterable[StrPath], context: RunContext, language: str | None
) -> Submissions:
    found: list[tuple[str, Solution]] = []
    result, folders = Submissions(), 0
    for path in (os.fspath(each) for each in paths):
        if is_zip(path) or os.path.isdir(path):
            found += _in_folder(path, context, language, result)
            folders += 1
        else:
            file, chosen = Path(path), language_of_file(path, context.languages, language)
            entry = _submission(path, file, chosen, file.parent, context)
            found.append((str(file.parent), replace(entry, contestant=_contestant(file.name))))
    if not found:
        raise UsageError("there is no solution to judge")
    result.found = _told_apart(found)
    result.notes += _sharing_notes(result.found)
    if folders > 1 and len({each.contestant for _, each in found}) < len(
        {each.contestant for each in result.found}
    ):
        result.notes.append(
            "each folder that you gave is taken for a group of contestants. If each is one "
            "person's, give the folder that holds them instead"
        )
    return result


def _in_folder(
    path: str, context: RunContext, language: str | None, result: Submissions
) -> list[tuple[str, Solution]]:
    """Each submission, with the folder in which its contestant's name stands."""
    folder, shown, languages = Path(path), path, context.languages
    if is_zip(path):
        from mazejudge.base.archives import unpacked

        folder, inside = unpacked(folder, keeps_links=False)
        shown = os.path.join(path, inside)
    names = visible_files(folder, with_linked_folders=True)
    guesses = {name: _guess(folder / name, languages) for name in names}
    sources = [name for name in names if guesses[name]]
    wrapper, found = _wrapper(sources), []
    for name, guess in guesses.items():
        if guess:
            chosen = named_language(language, languages) if language else guess
            top, is_inside, _ = name.removeprefix(wrapper).partition("/")
            own = folder / wrapper / top if is_inside else folder if len(sources) == 1 else None
            entry = _submission(os.path.join(shown, name), folder / name, chosen, own, context)
            entry = replace(entry, contestant=_contestant(name.removeprefix(wrapper)))
            found.append((os.path.normpath(os.path.join(shown, wrapper)), entry))
    others = [name for name in names if not guesses[name]]
    used = _headers_used([each for _, each in found], {(folder / n).parent for n in others})
    result.skipped += [
        os.path.join(shown, name) for name in others if (folder / name).absolute() not in used
    ]
    if not found:
        raise UsageError(f"{path} holds no source file in a known language")
    if empty := _empty_folders(folder, names, wrapper):
        listed = ", ".join(some([os.path.join(shown, name) for name in empty], 12))
        result.notes.append(f"nothing was handed in, hidden files aside, in {listed}")
    return found


def _empty_folders(folder: Path, names: list[str], wrapper: str) -> list[str]:
    """Those that would have been a contestant's."""
    filled = {*names, *(str(parent) for name in names for parent in Path(name).parents)}
    places = {each for inside in ("", wrapper) for each in (folder / inside).glob("*/")}
    relative = (str(each.relative_to(folder)) for each in places if not is_litter(each.name))
    return sorted(name for name in relative if name not in filled)


def _submission(
    name: str, path: Path, language: Language, own_folder: Path | None, context: RunContext
) -> Solution:
    """Its files are read whenever they are needed, so that a class is never in memory at once."""
    program = program_from(path, partial(context.read_solution, path, language.name, own_folder))
    return Solution(name, program, language=language.name)


def _headers_used(solutions: list[Solution], folders: set[Path]) -> set[Path]:
    """Only the solutions in or above one of these folders are read."""
    homes = {*folders, *(parent for each in folders for parent in each.parents)}
    used: set[Path] = set()
    for each in solutions:
        if each.language in C_FAMILY and each.path.parent in homes:
            with suppress(UsageError):  # Judging it will name the cause.
                bundle = bundle_of(each.program)
                start = each.path.absolute().parents[bundle.main.count("/")]
                used |= {start / name for name in bundle.files}
    return used


def _sharing_notes(submissions: Iterable[Solution]) -> list[str]:
    """A section's folder, with a folder in it for each student, looks like one contestant's."""
    files = Counter((each.contestant, each.path.name) for each in submissions)
    suspects = [who for (who, _), number in files.items() if number > 1]
    if not suspects:
        return []
    return [
        "each of these is taken for one contestant, yet has several files of one name: "
        f"{', '.join(some(list(dict.fromkeys(suspects))))}. If one is a group of people, give "
        "its folder as a SOLUTION of its own"
    ]


def _told_apart(found: list[tuple[str, Solution]]) -> list[Solution]:
    """The same name in two folders, such as `a/main.py` and `b/main.py`, is two people's."""
    homes: dict[str, set[str]] = {}
    for home, each in found:
        homes.setdefault(each.contestant, set()).add(home)
    return [
        replace(each, contestant=str(Path(home, each.contestant)))
        if len(homes[each.contestant]) > 1
        else each
        for home, each in found
    ]


def _wrapper(names: list[str]) -> str:
    """The folders around a whole class, whose members would otherwise be one contestant."""
    common = os.path.commonpath([os.path.dirname(name) for name in names]) if len(names) > 1 else ""
    return f"{common}/" if common else ""


def _contestant(name: str) -> str:
    """macOS stores Korean names as separate letters, which other systems show apart."""
    return unicodedata.normalize("NFC", Path(name).with_suffix("").parts[0])


def _guess(path: Path, languages: Mapping[str, Language]) -> Language | None:
    # A link could pass off an answer file, or a rival's source, as a contestant's own.
    if path.is_symlink() or not path.is_file():
        return None
    try:
        with path.open("rb") as file:
            return guess_language(path, file.read(200), languages)
    except OSError:
        return guess_language(path, b"", languages)  # Judging it will name the cause.
