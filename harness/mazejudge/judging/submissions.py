"""Turns the paths that the user gave into submissions."""

import os
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, is_zip, visible_files
from mazejudge.model.program import program_from
from mazejudge.model.solution import Solution
from mazejudge.running.bundles import lone_file
from mazejudge.running.languages import Language, guess_language, language_of_file, named_language


def find_submissions(
    paths: Iterable[StrPath], languages: Mapping[str, Language], language: str | None
) -> tuple[list[Solution], list[str]]:
    """The submissions, and the files in folders and zips that are none."""
    found: list[Solution] = []
    skipped: list[str] = []
    paths = [os.fspath(each) for each in paths]
    for path in paths:
        folder, shown = Path(path), path
        if is_zip(path):
            from mazejudge.base.archives import unpacked

            folder, inside = unpacked(folder, keeps_links=False)
            shown = os.path.join(path, inside)
        elif not folder.is_dir():
            chosen = language_of_file(path, languages, language)
            found.append(submission(path, folder, chosen, _contestant(folder.name)))
            continue
        before = len(found)
        names = visible_files(folder, with_linked_folders=True)
        guesses = {name: _guess(folder / name, languages) for name in names}
        wrapper = _wrapper([name for name in names if guesses[name]])
        for name, guess in guesses.items():
            if guess:
                chosen = named_language(language, languages) if language else guess
                contestant = _contestant(name.removeprefix(wrapper))
                found.append(
                    submission(os.path.join(shown, name), folder / name, chosen, contestant)
                )
            else:
                skipped.append(os.path.join(shown, name))
        if len(found) == before:
            raise UsageError(f"{path} holds no source file in a known language")
    if not found:
        raise UsageError("there is no solution to judge")
    return _told_apart(found, {os.fspath(each) for each in paths}), skipped


def submission(name: str, path: Path, language: Language, contestant: str = "") -> Solution:
    """Its file is read whenever it is needed, so that a class is never in memory all at once."""
    program = program_from(path, partial(lone_file, path, language.name))
    return Solution(name, program, contestant=contestant, language=language.name)


def _told_apart(found: list[Solution], named: set[str]) -> list[Solution]:
    """`a/sol.py` and `b/sol.py`, given by name, are not one contestant's."""
    folders: dict[str, set[Path]] = {}
    for each in found:
        if each.name in named:
            folders.setdefault(each.contestant, set()).add(each.path.parent)
    return [
        replace(each, contestant=str(each.path.parent / each.contestant))
        if each.name in named and len(folders[each.contestant]) > 1
        else each
        for each in found
    ]


def _wrapper(names: list[str]) -> str:
    """The folders around a whole class, whose members would otherwise be one contestant."""
    folders = {os.path.dirname(name) for name in names}
    common = os.path.commonpath(folders) if len(folders) > 1 else ""
    return f"{common}/" if common and common not in folders else ""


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
