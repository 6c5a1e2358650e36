"""Lists a Kattis package's files. The format treats those with odd names as if they were absent."""

import re
from pathlib import Path

from mazejudge.base.files import is_litter, read_bytes

# The format's own table of languages has the suffix .c++, which its rule for names forgets.
_NAME = re.compile(r"\w[\w.-]*(\.c\+\+)?", re.ASCII)


def entries(folder: Path) -> list[Path]:
    """In lexicographic order, without the names that the format ignores."""
    return [each for each in _listed(folder) if _NAME.fullmatch(each.name)]


def names_below(folder: Path) -> list[str]:
    """Links to folders are followed: the loader has made sure that they stay in the package."""
    return [
        str(Path(entry.name, name))
        for entry in entries(folder)
        for name in (names_below(entry) if entry.is_dir() else [""])
    ]


def files_below(folder: Path) -> dict[str, bytes]:
    return {name: read_bytes(folder / name) for name in names_below(folder)}


def ignored_below(folder: Path) -> list[Path]:
    """What is ignored for its name, though it is neither hidden nor an archiver's litter."""
    return [
        path
        for each in _listed(folder)
        for path in (ignored_below(each) if _NAME.fullmatch(each.name) else [each])
    ]


def _listed(folder: Path) -> list[Path]:
    found = folder.iterdir() if folder.is_dir() else ()
    return sorted(each for each in found if not is_litter(each.name))
