"""A program's files as they were read. A bundle can be hashed, and built on any machine."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from mazejudge.cache import content_key
from mazejudge.errors import UsageError
from mazejudge.files import read_bytes, visible_files
from mazejudge.programs.origin import Origin
from mazejudge.running.languages import (
    Language,
    guess_language,
    is_binary,
    load_languages,
    named_language,
)
from mazejudge.running.sources import Source, make_source
from mazejudge.running.toolchain import MissingTool, find_toolchain

SCRIPTS = "scripts"
"""The language of a folder that has its own `build` or `run` script."""

_LINKS_ALL_SOURCES = ("c", "cpp", "java", "kotlin", "go")
_PYTHON_2 = re.compile(rb"#![^\n]*(?:python|pypy)2")
_INCLUDE_VARIABLES = ("CPATH", "CPLUS_INCLUDE_PATH")


class UnknownLanguage(MissingTool):
    """A program is in a language that is neither built in nor in the user's config file."""


@dataclass(frozen=True, kw_only=True)
class Bundle:
    language: str
    main: str
    files: Mapping[str, bytes]
    linked: tuple[str, ...] = ()
    """The sources that are compiled along with `main`."""
    flags: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        """A lone file's name does not count: it is renamed before it is compiled."""
        others = sorted(item for item in self.files.items() if item[0] != self.main)
        about = repr((self.language, Path(self.main).suffix, self.linked, self.flags))
        return content_key(
            about, self.files[self.main], *(part for item in others for part in item)
        )

    def source(self, languages: Mapping[str, Language]) -> Source:
        others = tuple(item for item in self.files.items() if item[0] != self.main)
        if self.language == SCRIPTS:
            return Source(_scripts(languages), self.main, self.files[self.main], others)
        main, language = Path(self.main), named_language(self.language, languages)
        source = make_source(language, self.files[self.main], main.suffix)
        name = str(main.with_name(source.file_name))
        if name in self.files or self.linked:
            name = self.main
        return replace(
            source,
            file_name=name,
            others=others,
            arguments=(*self.flags, *(f"./{each}" for each in self.linked)),
        )

    def with_files(self, files: Mapping[str, bytes], language: Language) -> "Bundle":
        """With a package's `include/` files, of which one may be the entry point."""
        merged = {**self.files, **files}
        sources = [name for name in files if Path(name).suffix in language.extensions]
        main = _entry_point(sources) or self.main
        every = {self.main, *self.linked, *sources} if self.language in _LINKS_ALL_SOURCES else ()
        return replace(self, files=merged, main=main, linked=tuple(sorted(set(every) - {main})))


def lone_file(path: str | Path, language: Language) -> Bundle:
    """A contestant's file. Nothing beside it is read: that may be a rival's."""
    name = f"main{Path(path).suffix}"
    return Bundle(language=language.name, main=name, files={name: read_bytes(path)})


def read_bundle(origin: Origin) -> Bundle:
    """A setter's file with the headers and modules that it uses, or a whole folder."""
    path, languages = origin.path, load_languages()
    if not path.is_dir():
        return _with_imports(path, _language_of(path, languages, origin.language), origin)
    names = visible_files(path)
    if "build" in names or "run" in names:
        files = {name: read_bytes(path / name) for name in names}
        return Bundle(language=SCRIPTS, main="run" if "run" in names else "build", files=files)
    inner = {name.partition("/")[0] for name in names}
    if len(inner) == 1 and (only := path / inner.pop()).is_dir():
        return read_bundle(replace(origin, path=only))
    sources = _sources(names, languages)
    main = origin.entry if origin.entry in names else _entry_point(sources)
    if (main := main or _with_main(path, sources)) is None:
        raise UnknownLanguage(f"{path}: no source in a known language")
    language = _language_of(path / main, languages, origin.language)
    bundle = _with_imports(path / main, language, origin, least_depth=main.count("/"))
    place = Path(bundle.main).parents[main.count("/")]
    own = {str(place / name): read_bytes(path / name) for name in names}
    linked = [str(place / name) for name in sources if name != main]
    return replace(
        bundle,
        files={**bundle.files, **{name: data for name, data in own.items() if not is_binary(data)}},
        linked=tuple(linked) if language.name in _LINKS_ALL_SOURCES else (),
    )


def _language_of(path: Path, languages: Mapping[str, Language], name: str | None) -> Language:
    head = read_bytes(path)[:200]
    if name is None and _PYTHON_2.match(head):
        name = "python2"
    if name is not None:
        with suppress(UsageError):
            return named_language(name, languages)
    elif guess := guess_language(path, head, languages):
        return guess
    mark = name or path.suffix or "no suffix"
    raise UnknownLanguage(f"{path}: unknown language ({mark})")


def _with_imports(path: Path, language: Language, origin: Origin, least_depth: int = 0) -> Bundle:
    from mazejudge.programs.imports import imported_files, included_files

    found: dict[str, Path] = {}
    flags: tuple[str, ...] = ()
    if language.name in ("c", "cpp"):
        listed = (os.environ.get(name, "").split(os.pathsep) for name in _INCLUDE_VARIABLES)
        user = [Path(folder) for folders in listed for folder in folders if folder]
        found = included_files(path, [*origin.search, *user], origin.root)
    elif ".py" in language.extensions or language.name == "pypy":
        found = imported_files(path, path.parent)
    # A header may lie above the source, which then goes as deep as it has to.
    depth = max([least_depth, *(Path(name).parts.count("..") for name in found)])
    folders = path.resolve().parent.parts[1:]
    place = Path(*["up"] * (depth - len(folders)), *(folders[-depth:] if depth else ()))
    files = {path.name: path, **found}
    if found and language.name in ("c", "cpp"):
        flags = ("-UBOJ", f"-I./{place}")  # With BOJ defined, testlib uses other exit codes.
    return Bundle(
        language=language.name,
        main=str(place / path.name),
        files={os.path.normpath(place / name): read_bytes(file) for name, file in files.items()},
        flags=flags,
    )


def _sources(names: list[str], languages: Mapping[str, Language]) -> list[str]:
    """The files of the language that most are in."""
    by_language = [
        [name for name in names if Path(name).suffix in language.extensions]
        for language in sorted(languages.values(), key=lambda each: each.name == "shell")
    ]
    return max(by_language, key=len)


def _entry_point(sources: list[str]) -> str | None:
    named = (name for name in sources if Path(name).stem.lower() in ("__main__", "main"))
    return min(named, key=lambda name: (name.count("/"), "__" not in name), default=None)


def _with_main(folder: Path, sources: list[str]) -> str | None:
    starts = (
        name for name in sources if re.search(rb"main\s*\(|__main__", read_bytes(folder / name))
    )
    return next(starts, sources[0] if sources else None)


def _scripts(languages: Mapping[str, Language]) -> Language:
    """Such scripts may count on `python3`, `cc` and `c++`."""
    language = Language(
        name=SCRIPTS,
        extensions=("",),
        compile=("bash", "-c", "if [ -f build ]; then ./build || exit; fi; ls run >/dev/null"),
        run=("bash", "-c", 'cd "$0" && exec ./run "$@"', "{program}"),
    )
    with suppress(MissingTool):
        python = find_toolchain(languages["python"])
        return replace(language, readable=python.readable, environment=python.environment({}))
    return language
