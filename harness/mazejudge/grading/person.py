"""`Person`, and what becomes of people with like names."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mazejudge.base.files import some
from mazejudge.grading.listing import Entry
from mazejudge.grading.matching import folded

_COPY_MARK = re.compile(r"(\s*\(\d+\)|-\d)$")


class HandedFile(NamedTuple):
    place: str
    """Its path among its owner's files."""
    entry: Entry
    is_numbered: bool = False
    problem: str | None = None
    """The problem whose folder holds the export that it came in."""
    download: int = 1
    """Counts the exports that hold something of its owner's, in the order in which they came."""
    upload: int = 0
    """Higher for a later file, if the export tells."""
    late: bool = False

    @property
    def shown(self) -> str:
        return f"{self.place} (download {self.download})" if self.download > 1 else self.place


@dataclass(eq=False)
class Person:
    name: str
    id: str | None = None
    late: bool = False
    files: list[HandedFile] = field(default_factory=list)
    is_exported: bool = False
    """An export says whose the files are, so it is no guess."""
    homes: set[str] = field(default_factory=set)
    """The folders in which the name stands."""
    problems: set[str | None] = field(default_factory=set)
    """Those that the homes are named for."""


def joined_across_problems(people: list[Person]) -> list[Person]:
    """With a folder for each problem, one name in each is one person, whatever its numbers.

    Moodle numbers its participants anew for each assignment.
    """
    joined = []
    for namesakes in _grouped(people, lambda person: person.name):
        problems = [problem for person in namesakes for problem in person.problems]
        if None in problems or len(set(problems)) < len(problems):
            joined += namesakes
            continue
        first, *others = namesakes
        for other in others:
            first.files += other.files
            first.late |= other.late
        joined.append(first)
    return joined


def told_apart(people: list[Person]) -> list[str]:
    """Puts their folders before the names of namesakes without an id. Returns notes."""
    alike = [
        group
        for group in _grouped(people, lambda person: folded(_COPY_MARK.sub("", person.name)))
        if _may_be_one(group)
    ]
    alike += [g for g in _grouped([p for p in people if p.id], lambda p: p.id or "") if len(g) > 1]
    for namesakes in _grouped([p for p in people if not p.id], lambda person: person.name):
        for person in namesakes if len(namesakes) > 1 else ():
            person.name = os.path.join(min(person.homes), person.name)
    listed = [" and ".join(label_of(person.name, person.id) for person in g) for g in alike]
    heading = "these may be one person, but each has a row; to join them, put their files together"
    return [f"{heading}: {'; '.join(some(listed, 12))}"] if listed else []


def _may_be_one(group: list[Person]) -> bool:
    """Two numbers in one export are two people, and so are `team-1` and `team-2`."""
    if len(group) < 2 or all(_COPY_MARK.search(person.name) for person in group):
        return False
    homes = {home for person in group for home in person.homes}
    return len(homes) > 1 or not all(person.id for person in group)


def _grouped(people: Iterable[Person], key: Callable[[Person], str]) -> list[list[Person]]:
    groups = defaultdict(list)
    for person in people:
        groups[key(person)].append(person)
    return list(groups.values())


def label_of(name: str, id: str | None) -> str:
    return f"{name} ({id})" if id and id != name else name
