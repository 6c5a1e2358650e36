"""Turns the paths that the user gave into submissions."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from mazejudge.errors import UsageError
from mazejudge.files import StrPath, file_errors, read_bytes, visible_files
from mazejudge.running.languages import Language, guess_language, named_language
from mazejudge.running.sources import Source, load_source, make_source


@dataclass(frozen=True)
class Submission:
    path: str
    language: Language
    named_directly: bool
    contestant: str

    def source(self) -> Source:
        return make_source(self.language, read_bytes(self.path), Path(self.path).suffix)


def find_submissions(
    paths: Iterable[StrPath], languages: Mapping[str, Language], language: str | None
) -> tuple[list[Submission], list[str]]:
    """The submissions, and the files in folders that are none."""
    found: list[Submission] = []
    skipped: list[str] = []
    for path in (os.fspath(each) for each in paths):
        if not os.path.isdir(path):
            chosen = load_source(path, languages, language).language
            found.append(Submission(path, chosen, True, Path(path).stem))
            continue
        before = len(found)
        for name in visible_files(Path(path)):
            file = os.path.join(path, name)
            if guess := _guess(file, languages):
                chosen = named_language(language, languages) if language else guess
                found.append(Submission(file, chosen, False, Path(name).with_suffix("").parts[0]))
            else:
                skipped.append(file)
        if len(found) == before:
            raise UsageError(f"{path} holds no source file in a known language")
    if not found:
        raise UsageError("there is no solution to judge")
    return found, skipped


def _guess(path: str, languages: Mapping[str, Language]) -> Language | None:
    # A link could pass off an answer file, or a rival's source, as a contestant's own.
    if os.path.islink(path) or not os.path.isfile(path):
        return None
    with file_errors("read", path), open(path, "rb") as file:
        return guess_language(Path(path), file.read(200), languages)
