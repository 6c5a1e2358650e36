"""Copies one person's source files to a folder of their own, under the names that tools expect."""

import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from mazejudge.base.errors import JudgeError, UsageError
from mazejudge.base.files import read_bytes
from mazejudge.base.text import decode
from mazejudge.grading.person import HandedFile
from mazejudge.grading.roles import HEADERS, OTHER_ARCHIVE, is_in_tools_folder, without_txt
from mazejudge.running.languages import Language, guess_language, is_binary

_MOST_SOURCE_BYTES = 16 << 20
_UPLOAD_NUMBER = re.compile(r"-\d+(?=(\.\w+)?\.[\w+]+$)")
_TYPED_IN = ("onlinetext.html", "text.html", "link.html")
_BUILT = (".exe", ".o", ".obj", ".class", ".jar", ".pyc")


@dataclass(frozen=True, eq=False)
class Source:
    handed: HandedFile
    path: Path
    """Its copy."""
    language: Language | None
    """None for a header."""

    @property
    def place(self) -> str:
        return self.handed.place

    def text(self) -> str:
        return decode(read_bytes(self.path), "cp949")[0]


def copied_sources(
    files: Sequence[HandedFile],
    folder: Path,
    languages: Mapping[str, Language],
    forced: Language | None,
) -> tuple[list[Source], dict[HandedFile, str]]:
    """The sources and headers, and for each other file the reason that it is none."""
    files = _downloads_parted([each for each in files if not is_in_tools_folder(each.place)])
    unnumbered = Counter(map(_unnumbered, files))
    # A program that was handed in again must not get the modules of the earlier one.
    has_several = any(each.download > 1 for each in files)
    sources, others = [], {}
    for file in files:
        name = file.place
        if file.is_numbered and unnumbered[_unnumbered(file)] == 1:
            name = _UPLOAD_NUMBER.sub("", name)
        name = os.path.join(file.problem or "", without_txt(name, languages))
        try:
            data, language = _read(file, name, languages, forced)
        except UsageError as error:
            others[file] = str(error).replace(str(file.entry.path), "it")
        else:
            home = folder / f"download-{file.download}" if has_several else folder
            sources.append(Source(file, _copy(data, home, name), language))
    return sources, others


def _downloads_parted(files: list[HandedFile]) -> list[HandedFile]:
    """Canvas's downloads may be unpacked into one folder, where a whole program then repeats."""
    ordered = sorted(files, key=lambda each: each.upload)
    names = list(map(_unnumbered, ordered))
    size = len(set(names))
    if not (1 < size < len(files) and all(each.upload and each.download == 1 for each in files)):
        return files
    if any(len(set(names[at : at + size])) < size for at in range(0, len(names), size)):
        return files
    return [each._replace(download=at // size + 1) for at, each in enumerate(ordered)]


def _unnumbered(file: HandedFile) -> tuple[str | None, int, str]:
    return file.problem, file.download, _UPLOAD_NUMBER.sub("", file.place)


def _read(
    file: HandedFile, name: str, languages: Mapping[str, Language], forced: Language | None
) -> tuple[bytes, Language | None]:
    """Raises `UsageError` with the reason that it is no source."""
    if file.entry.fault:
        raise UsageError(file.entry.fault)
    try:
        with file.entry.path.open("rb") as opened:
            head = opened.read(200)
            is_large = os.fstat(opened.fileno()).st_size > _MOST_SOURCE_BYTES
    except OSError as error:
        raise JudgeError(f"cannot read {file.entry.shown}: {error.strerror}") from error
    language = guess_language(Path(name), head, languages)
    if (is_binary(head) or name.lower().endswith(_BUILT)) and not (
        forced and not forced.extensions
    ):
        raise UsageError("it is compiled, and only sources are judged")
    if language is None and _may_be_any_source(name):
        language = forced
    if language is None and not name.endswith(HEADERS):
        raise UsageError(_what_else(name))
    if is_large:
        raise UsageError(f"it is larger than the limit of {_MOST_SOURCE_BYTES >> 20} MiB")
    return read_bytes(file.entry.path), language


def _may_be_any_source(name: str) -> bool:
    is_paper = re.match(r"(?i)readme|licen[cs]e|cmake|(gnu)?makefile$", Path(name).name)
    return Path(name).suffix.lower() in ("", ".txt") and not is_paper


def _what_else(name: str) -> str:
    if OTHER_ARCHIVE.fullmatch(name):
        return "of archives, only zips are opened"
    if os.path.basename(name) in _TYPED_IN:
        return "it was typed into the course's page, not uploaded as a source file"
    if name.lower().endswith(".ipynb"):
        return "it is a notebook, which must be exported as a script"
    if _may_be_any_source(name):
        return "its name does not tell its language, which --language can give"
    return "it is in no known language"


def _copy(data: bytes, folder: Path, name: str) -> Path:
    """No part of the name may look like a flag, or like a field of a compiler's command."""
    wanted = folder / re.sub(r"(?<![^/])[-@]|[{}]", "_", name)
    numbered = (wanted.with_stem(f"{wanted.stem[:50]}_{number}") for number in count(2))
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
        path = next(each for each in numbered if not each.exists()) if wanted.exists() else wanted
        path.write_bytes(data)
    except OSError as error:
        raise JudgeError(f"cannot copy {name} to a temporary folder: {error.strerror}") from error
    return path
