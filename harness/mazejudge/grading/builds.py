"""Works out which of a person's files go with a main file, and lays them out as a `Bundle`.

No build script is run or read, so the files are found from what the sources themselves name.
"""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from mazejudge.base.files import read_bytes
from mazejudge.grading.sources import Source
from mazejudge.model.bundle import C_FAMILY, Bundle
from mazejudge.running import java
from mazejudge.running.imports import imported_files, library_files, named_files

PYTHONS = ("python", "pypy")
_NOT_CODE = re.compile(r'(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])\'')
_C_MAIN = re.compile(r"\bmain\s*\([^()]*\)[^;{()]*\{")
_MAINS = {
    "c": _C_MAIN,
    "cpp": _C_MAIN,
    "java": re.compile(r"\bvoid\s+main\s*\("),
    "kotlin": re.compile(r"\bfun\s+main\s*\("),
    "go": re.compile(r"\bfunc\s+main\s*\("),
    "rust": re.compile(r"\bfn\s+main\s*\("),
}
_JAVA_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]+)")
_JAVA_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_RELATIVE_IMPORT = re.compile(r"(?m)^[ \t]*from[ \t]+\.")
_LAUNCHER = """\
import os, runpy, sys
sys.path.insert(1, os.path.join(sys.path[0], {folder!r}))
runpy.run_module({module!r}, run_name="__main__", alter_sys=True)
"""


@dataclass(frozen=True)
class Build:
    main: Source
    others: tuple[Source, ...] = ()
    linked: tuple[Source, ...] = ()
    """Those of the others that the compiler must be told of."""
    header_folders: tuple[Path, ...] = ()
    package_root: Path | None = None
    """If `main` is a module of a Python package, the folder from which that is imported."""

    @property
    def sources(self) -> tuple[Source, ...]:
        return self.main, *self.others

    def bundle(self, language: str) -> Bundle:
        folders = [*(each.path.parent for each in self.sources), *self.header_folders]
        root = self.package_root or Path(os.path.commonpath(folders))
        names = {each: _name_below(root, each) for each in self.sources}
        files = {name: read_bytes(each.path) for each, name in names.items()}
        main, linked = names[self.main], [names[each] for each in self.linked]
        if self.package_root:
            module = main.removesuffix(".py").replace("/", ".")
            launcher = _LAUNCHER.format(folder=os.path.dirname(main), module=module)
            main, linked = "__launch__.py", [main, *linked]
            files[main] = launcher.encode()
        places = [f"./{each.relative_to(root)}" for each in self.header_folders]
        # Neither of these lets a header of theirs hide the system's from the system.
        flags = [flag + place for place in places for flag in ("-iquote", "-idirafter")]
        return Bundle(
            language=language, main=main, files=files, linked=tuple(linked), flags=tuple(flags)
        )


class Builder:
    def __init__(self, sources: Sequence[Source], root: Path) -> None:
        self._sources = sources
        self._root = root
        self._by_path = {each.path: each for each in sources}
        self._code = cache(lambda source: _NOT_CODE.sub(" ", source.text()))
        self._headers = cache(self._find_headers)
        self._java_types = cache(self._find_java_types)

    def has_main(self, source: Source) -> bool | None:
        """None in a language whose programs need no `main`."""
        pattern = _MAINS.get(_language_name(source))
        return pattern and bool(pattern.search(self._code(source)))

    def builds(self, main: Source, helpers: Sequence[Source]) -> list[Build]:
        """The likeliest first. Each is tried only if those before it do not compile.

        `helpers` are the files that may be linked, though nothing names them.
        """
        language = _language_name(main)
        family = C_FAMILY if language == "cpp" else (language,)
        own = [each for each in helpers if _language_name(each) in family and each is not main]
        if language in C_FAMILY:
            return self._c_builds(main, _nearest(main, own))
        if language in PYTHONS:
            return [self._python_build(main)]
        if language == "java":
            used = self._java_classes(main)
            return [Build(main, used, used)]
        if language in ("kotlin", "go") and (near := tuple(_nearest(main, own))):
            return [Build(main, near, near), Build(main)]
        return [Build(main, self._known(named_files(main.path, language, self._is_own).values()))]

    def _c_builds(self, main: Source, helpers: list[Source]) -> list[Build]:
        """`list.c` goes with `list.h`. Failing that, all that share a header, and then all."""
        paired, whole = self._c_build(main, []), self._c_build(main, helpers)
        while True:
            stems = {each.path.stem.lower() for each in paired.others}
            grown = self._c_build(main, [h for h in helpers if h.path.stem.lower() in stems])
            if len(grown.others) <= len(paired.others):
                break
            paired = grown
        headers = {each for each in paired.others if each.language is None}
        sharing = [h for h in helpers if h in paired.linked or headers & set(self._headers(h)[0])]
        return list(dict.fromkeys((paired, self._c_build(main, sharing), whole)))

    def _c_build(self, main: Source, helpers: list[Source]) -> Build:
        included: list[Source] = []
        folders: list[Path] = []
        for source in (main, *helpers):
            headers, places = self._headers(source)
            included += headers
            folders += places
        linked = tuple(each for each in helpers if each not in included)
        others = tuple(each for each in dict.fromkeys((*linked, *included)) if each is not main)
        return Build(main, others, linked, tuple(dict.fromkeys(folders)))

    def _find_headers(self, source: Source) -> tuple[tuple[Source, ...], list[Path]]:
        """What it includes, and the folders that the compiler must search for them."""
        homes = {each.path.parent for each in self._sources if each.language is None}
        above = {p for home in homes for p in home.parents if p.is_relative_to(self._root)}
        ordered = sorted(homes | above, key=lambda home: (_distance(source.path, home / "_"), home))
        folders = {str(number): home for number, home in enumerate(ordered)}
        start = {f"own/{source.path.relative_to(self._root)}": read_bytes(source.path)}
        found = library_files(start, folders | {"own": self._root}, self._is_own)
        keys = dict.fromkeys(name.partition("/")[0] for name in found)
        return self._known(found.values()), [folders[key] for key in keys if key != "own"]

    def _python_build(self, main: Source) -> Build:
        folder = main.path.parent
        beside = modules = self._known(imported_files(main.path, folder, self._is_own).values())
        is_relative, root = bool(_RELATIVE_IMPORT.search(main.text())), None
        while folder != self._root and folder.name.isidentifier() and "." not in main.path.stem:
            folder = folder.parent
            found = self._known(imported_files(main.path, folder, self._is_own).values())
            names = {each.path.name for each in modules}
            if (is_relative and not root) or any(each.path.name not in names for each in found):
                modules, root = tuple(dict.fromkeys((*beside, *found))), folder
        return Build(main, modules, modules, package_root=root)

    def _java_classes(self, main: Source) -> tuple[Source, ...]:
        """The files that declare the types which it mentions, and so on from those."""
        files = [each for each in self._sources if _language_name(each) == "java"]
        files.sort(key=lambda each: (_distance(main.path, each.path), len(each.path.name)))
        chosen, taken = [main], set(self._java_types(main))
        for source in chosen:
            words = set(re.findall(r"[\w$]+", self._code(source)))
            for other in files:
                types = self._java_types(other)
                if any(name in words for _, name in types) and not types & taken:
                    chosen.append(other)
                    taken |= types
        return tuple(chosen[1:])

    def _find_java_types(self, source: Source) -> set[tuple[str, str]]:
        """Each top-level type, with its package."""
        code, depth, top_level = self._code(source), 0, []
        for piece in re.split(r"([{}])", code):
            depth += (piece == "{") - (piece == "}")
            top_level += [piece] * (depth == 0)
        package = "".join(_JAVA_PACKAGE.findall(code)[:1])
        return {(package, name) for name in _JAVA_TYPE.findall(" ".join(top_level))}

    def _is_own(self, path: Path) -> bool:
        return Path(os.path.normpath(path)) in self._by_path

    def _known(self, paths: Iterable[Path]) -> tuple[Source, ...]:
        return tuple(dict.fromkeys(self._by_path[Path(os.path.normpath(p))] for p in paths))


def _language_name(source: Source) -> str:
    return source.language.name if source.language else ""


def _name_below(root: Path, source: Source) -> str:
    """Java's compiler wants a file to be named for its public class."""
    path = source.path
    if _language_name(source) == "java":
        text = source.text()
        stem = java.public_class(text)
        path = path.with_stem(stem) if stem in _JAVA_TYPE.findall(text) else path
    return str(path.relative_to(root))


def _nearest(main: Source, sources: Sequence[Source]) -> list[Source]:
    """Of files with one name, such as `v1/list.c` and `v2/list.c`, those nearest to `main`."""
    least: dict[str, int] = {}
    for each in sources:
        distance = _distance(main.path, each.path)
        least[each.path.name] = min(distance, least.get(each.path.name, distance))
    return [each for each in sources if _distance(main.path, each.path) == least[each.path.name]]


def _distance(start: Path, end: Path) -> int:
    """A step up counts for more than any number of steps down."""
    steps = Path(os.path.relpath(end.parent, start.parent)).parts
    return 1000 * steps.count("..") + len(steps)
