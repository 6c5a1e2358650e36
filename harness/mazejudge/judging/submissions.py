"""Turns the paths that the user gave into submissions."""

import os
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from mazejudge.errors import UsageError
from mazejudge.files import StrPath, is_zip, visible_files
from mazejudge.programs.bundle import Bundle, lone_file
from mazejudge.running.languages import Language, guess_language, named_language
from mazejudge.running.sources import load_source


@dataclass(frozen=True)
class Submission:
    path: str
    language: Language
    contestant: str
    read: Callable[[], Bundle]
    named_directly: bool = False


def find_submissions(
    paths: Iterable[StrPath], languages: Mapping[str, Language], language: str | None
) -> tuple[list[Submission], list[str]]:
    """The submissions, and the files in folders and zips that are none."""
    found: list[Submission] = []
    skipped: list[str] = []
    for path in (os.fspath(each) for each in paths):
        folder, shown = Path(path), path
        if is_zip(path):
            from mazejudge.archives import unpacked

            folder, inside = unpacked(folder, keeps_links=False)
            shown = os.path.join(path, inside)
        elif not folder.is_dir():
            chosen = load_source(path, languages, language).language
            read = partial(lone_file, path, chosen)
            found.append(Submission(path, chosen, _contestant(folder.name), read, True))
            continue
        before = len(found)
        names = visible_files(folder, with_linked_folders=True)
        guesses = {name: _guess(folder / name, languages) for name in names}
        wrapper = _wrapper([name for name in names if guesses[name]])
        for name, guess in guesses.items():
            if guess:
                chosen = named_language(language, languages) if language else guess
                read = partial(lone_file, folder / name, chosen)
                contestant = _contestant(name.removeprefix(wrapper))
                found.append(Submission(os.path.join(shown, name), chosen, contestant, read))
            else:
                skipped.append(os.path.join(shown, name))
        if len(found) == before:
            raise UsageError(f"{path} holds no source file in a known language")
    if not found:
        raise UsageError("there is no solution to judge")
    return _told_apart(found), skipped


def _told_apart(found: list[Submission]) -> list[Submission]:
    """`a/sol.py` and `b/sol.py`, given by name, are not one contestant's."""
    folders: dict[str, set[Path]] = {}
    for each in found:
        if each.named_directly:
            folders.setdefault(each.contestant, set()).add(Path(each.path).parent)
    return [
        replace(each, contestant=str(Path(each.path).parent / each.contestant))
        if each.named_directly and len(folders[each.contestant]) > 1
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
