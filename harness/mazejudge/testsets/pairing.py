"""Finds which files of a plain folder are inputs, and the answer of each."""

import re
from collections.abc import Iterator
from itertools import groupby

_ANSWER_SUFFIXES = (".ans", ".out")
_NUMBERED = re.compile(r"(?i)(.*/)?(in|out)put([-_.]?\d+\w*)(\.txt)?")
_STREAM_FOLDER = re.compile(r"(?i)(?:^|(?<=/))(?:in|out)puts?/$")
_POLYGON = re.compile(r"(?:.*/)?\d+")

Pair = tuple[str, str | None, str | None]
"""A case's name, its input and its answer. Either file may be missing."""


def pairs_among(files: list[str]) -> list[Pair]:
    """`files` are in natural order, and so is the result."""
    found = list(_by_suffix(files))
    taken = {file for _, *pair in found for file in pair}
    if others := list(_by_number([file for file in files if file not in taken])):
        places = {file: place for place, file in enumerate(files)}
        found = sorted([*found, *others], key=lambda pair: places[pair[1] or pair[2] or ""])
    return found


def is_usual(file: str) -> bool:
    return file.lower().endswith(".in")


def _by_suffix(files: list[str]) -> Iterator[Pair]:
    for name, relatives in groupby(files, lambda file: file.rpartition(".")[0]):
        by_suffix = {each[len(name) :].lower(): each for each in relatives}
        answer = next((by_suffix[each] for each in _ANSWER_SUFFIXES if each in by_suffix), None)
        if answer or ".in" in by_suffix:
            yield name, by_suffix.get(".in"), answer


def _by_number(files: list[str]) -> Iterator[Pair]:
    """`input0.txt` with `output0.txt`, perhaps in `input/` and `output/`; `01` with `01.a`."""
    present = set(files)
    numbered: dict[tuple[str, str], dict[str, str]] = {}
    for file in files:
        if match := _NUMBERED.fullmatch(file):
            folder = _STREAM_FOLDER.sub("", match[1] or "")
            numbered.setdefault((folder, match[3]), {})[match[2].lower()] = file
        elif file.endswith(".a"):
            if file[:-2] in present:
                yield file[:-2], file[:-2], file
            elif _POLYGON.fullmatch(file[:-2]):
                yield file[:-2], None, file
        elif _POLYGON.fullmatch(file) and f"{file}.a" not in present:
            yield file, file, None
    for (folder, number), sides in numbered.items():
        yield f"{folder}input{number}", sides.get("in"), sides.get("out")
