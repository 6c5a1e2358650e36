"""A submission's file, made fit to compile: UTF-8, LF line ends, and a name that tools accept."""

import re
from codecs import BOM_UTF8
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from mazejudge.decoding import decode
from mazejudge.errors import UsageError
from mazejudge.files import StrPath, read_bytes
from mazejudge.running import java
from mazejudge.running.languages import Language, guess_language, is_binary, named_language

_CODING_LINE = re.compile(r"\A((?:[ \t]*#.*\n)?[ \t]*#.*?coding[:=][ \t]*)([-\w.]+)")


@dataclass(frozen=True)
class Source:
    language: Language
    file_name: str
    data: bytes
    others: tuple[tuple[str, bytes], ...] = ()
    """Files that it needs beside it, by relative path."""
    arguments: tuple[str, ...] = ()
    """Added to the compiler's command."""


def load_source(
    path: StrPath, languages: Mapping[str, Language], name: str | None = None
) -> Source:
    """Read a file in the language of that `name`, or in the one that it appears to be in."""
    data, path = read_bytes(path), Path(path)
    language = named_language(name, languages) if name else guess_language(path, data, languages)
    if language is None:
        raise UsageError(
            f"cannot tell the language of {path} from its name: "
            f"pass --language with one of {', '.join(sorted(languages))}"
        )
    return make_source(language, data, path.suffix)


def make_source(language: Language, data: bytes, suffix: str = "") -> Source:
    if suffix not in language.extensions:
        suffix = next(iter(language.extensions), "")
    if is_binary(data):
        return Source(language, f"main{suffix}", data)
    declared = _declared_encoding(data)
    text = decode(data, [*declared, "cp949"])[0].replace("\r\n", "\n")
    if declared:
        text = _CODING_LINE.sub(r"\1utf-8", text)
    stem = java.public_class(text) if language.finds_main_class else "main"
    return Source(language, stem + suffix, text.encode(errors="replace"))


def _declared_encoding(data: bytes) -> list[str]:
    """The encoding named by a `# coding:` line, if there is such a line and such an encoding."""
    if line := _CODING_LINE.match(data[:400].removeprefix(BOM_UTF8).decode(errors="replace")):
        try:
            "#".encode(line[2])
        except (LookupError, UnicodeError):
            return []
        return [line[2]]
    return []
