"""Tells from a file's name what it is likely to be for."""

import re
from collections.abc import Mapping
from pathlib import Path

from mazejudge.running.languages import Language, guess_language

HEADERS = (".h", ".hh", ".hpp", ".hxx", ".h++", ".inc", ".inl", ".ipp", ".tcc", ".tpp")
USUAL_MAIN = re.compile(r"(?i)(__main__|main|sol|soln|solution|solve|answer|program|app|index)")
ATTEMPT_MARK = re.compile(
    r"(?i)[-_. ]+(v|ver|version|attempt|try|rev)[-_. ]?\d+$|[-_. ]+(final|fixed|old|new|copy)$"
)

_TOOLS_FOLDER = re.compile(
    r"(?i)(?<![^/])(\w*venv|site-packages|node_modules|CMakeFiles|cmake-build-[^/]*|gradle)/"
)
_BUILD_SCRIPT = re.compile(
    r"(?i)(setup|conanfile|noxfile|fabfile|autograder?)\.(py|sh)|build\.(rs|py)"
    r"|.*\.config\.[cm]?js|(gnu)?makefile|configure|gradlew|mvnw"
    r"|(build|compile|make|run|install|clean|check)([-_ ]?(all|tests?|me))?(\.sh|\.bash)?"
)
_TEST = re.compile(
    r"(?i:(?<![^/])(tests?|testing|__tests__|spec)/|(?<![^/])(tests?[-_]|conftest\.|run_?tests?\.)"
    r"[^/]*$|[-_.](tests?|spec)\.[^/]*$|(?<![^/])(test(s|er)?\d*|grader?)\.[^/]*$)"
    r"|[a-z0-9]Test(s|er)?\.[^/]*$|(?<![^/])Test[A-Z][^/]*$"
)
_PART_OF_A_PROGRAM = re.compile(
    r"(?i)src|source|include|lib|tests?|utils?|helpers?|old|new|final|backup"
    r"|(v|attempt|try)[-_ ]?\d+"
)
_PAPERWORK = re.compile(
    r"(?i).*\.(csv|tsv|xlsx?|ods|md|json|xml|ya?ml|toml|ini|log|in|out|ans|html?)"
    r"|(read ?me|roster|grade[rs]?|index|notes?|statement|instructions|licen[cs]e|rubric|syllabus"
    r"|assignment|homework|hw|lab|exam|task|problems?|spec|solutions?|tests?)(?![a-z]).*"
)
OTHER_ARCHIVE = re.compile(r"(?i).*\.(rar|7z|tar|tgz|gz|xz|bz2|alz|egg)")


def without_txt(name: str, languages: Mapping[str, Language]) -> str:
    """The name with the suffix that tools expect: `sol.py.txt` and `sol.PY` become `sol.py`."""
    for candidate in (name, re.sub(r"(?i)\.txt$", "", name)):
        suffix = Path(candidate).suffix
        known = {*HEADERS, *(each for one in languages.values() for each in one.extensions)}
        for spelling in (suffix, suffix.lower()):
            if spelling in known:
                return candidate.removesuffix(suffix) + spelling
    return name


def is_source(name: str, languages: Mapping[str, Language]) -> bool:
    return guess_language(Path(without_txt(name, languages)), b"", languages) is not None


def is_in_tools_folder(place: str) -> bool:
    """A package manager or an IDE put it there."""
    return bool(_TOOLS_FOLDER.search(place))


def is_build_script(place: str) -> bool:
    return bool(_BUILD_SCRIPT.fullmatch(place.rpartition("/")[2]))


def is_paperwork(name: str) -> bool:
    """Among the submissions, it is more likely the host's than a contestant's."""
    return bool(_PAPERWORK.fullmatch(name)) or is_build_script(name)


def is_usual_part(stem: str) -> bool:
    """Many programs have a file or a folder of this name, and no person is called so."""
    bare = ATTEMPT_MARK.sub("", stem)
    return bool(_PART_OF_A_PROGRAM.fullmatch(bare) or USUAL_MAIN.fullmatch(bare))


def is_test(place: str) -> bool:
    return bool(_TEST.search(place))
