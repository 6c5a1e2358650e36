"""Finds whose each file is. What could be read in two ways is named in a note."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mazejudge.base.files import some
from mazejudge.grading.listing import Entry
from mazejudge.grading.matching import ProblemNames
from mazejudge.grading.naming import Label, export_labels
from mazejudge.grading.person import HandedFile, Person, joined_across_problems, told_apart
from mazejudge.grading.roles import (
    ATTEMPT_MARK,
    HEADERS,
    OTHER_ARCHIVE,
    is_build_script,
    is_paperwork,
    is_source,
    is_test,
    is_usual_part,
)
from mazejudge.running.languages import Language

_LATE = re.compile(r"(?i)late([-_ ]?submissions?)?")
_GROUP = re.compile(
    r"(?i)(sec(tion)?|class|period)([-_ ]\w{1,3}|\d+|(?-i:[A-Z]))|\w{1,2}분?반|on[-_ ]?time"
    r"|(late[-_ ]?)?submissions?|late"
)
_IMPORTED = re.compile(r"\b(?:import|from|mod|new) +(\w+)")
_MOST_PARTS, _FEW_FILES = 8, 3


class _Home(NamedTuple):
    """A folder of people."""

    name: str
    problem: str | None = None
    late: bool = False

    def inner(self, folder: Entry, name: str, problem: str | None) -> "_Home":
        late = self.late or bool(_LATE.fullmatch(folder.stem))
        return _Home(os.path.join(self.name, name), problem or self.problem, late)


@dataclass
class PeopleFinder:
    problems: ProblemNames
    languages: Mapping[str, Language]
    is_on_roster: Callable[[str], bool]
    is_hosts: Callable[[Path], bool]
    """Tells the host's own files, such as the roster, the tests and earlier reports."""
    _people: dict[tuple[str, str], Person] = field(default_factory=dict)
    _downloads: dict[tuple[Person, str | None], list[str]] = field(default_factory=dict)
    _strays: list[str] = field(default_factory=list)
    _doubts: list[str] = field(default_factory=list)

    def find(self, tops: Sequence[Entry]) -> tuple[list[Person], list[str]]:
        """Everybody, and notes."""
        problems = self._problems_of(tops)
        for top in tops:
            beside = _Home(os.path.dirname(top.shown))
            if not top.is_folder:
                self._loose_file(top, beside)
            elif not export_labels(top) and self._share_of_parts(top) >= 1:
                self._add(Label(top.stem), top, beside)
            else:
                name = top.shown if len(tops) > 1 else ""
                self._group(top, _Home("").inner(top, name, problems.get(top)))
        people = joined_across_problems(list(self._people.values()))
        notes = [*told_apart(people), *self._doubts]
        if self._strays:
            listed = ", ".join(some(self._strays, 12))
            notes.append(f"files that are nobody's, and are not read: {listed}")
        return people, notes

    def _group(self, folder: Entry, home: _Home) -> None:
        labels = export_labels(folder)
        for entry, label in labels.items():
            self._add(label, entry, home).is_exported = True
        others = [each for each in self._handed_in(folder) if each not in labels]
        folders = [each for each in others if each.is_folder]
        sources = [each for each in others if self._is_work(each) and not each.is_folder]
        is_alone = len(folders) == 1 and not (labels or sources)
        is_all_exports = not sources and all(map(_people_exported, folders))
        problems, has_groups = self._problems_of(folders), False
        for each in folders:
            if is_all_exports or self._is_group(each, is_alone, each in problems):
                has_groups = True
                name = "" if is_alone else each.stem
                self._group(each, home.inner(each, name, problems.get(each)))
            else:
                self._add(Label(each.stem), each, home)
        for each in (each for each in others if not each.is_folder):
            is_document = not (labels or has_groups or self._is_paperwork(each))
            is_sure = self.is_on_roster(each.stem) or OTHER_ARCHIVE.fullmatch(each.name)
            if self._is_work(each) or is_document or is_sure:
                self._loose_file(each, home)
            else:
                self._strays.append(each.shown)

    def _handed_in(self, folder: Entry) -> list[Entry]:
        return [each for each in folder.children if each.fault or not self.is_hosts(each.path)]

    def _problems_of(self, folders: Sequence[Entry]) -> dict[Entry, str]:
        """If these are a folder for each problem, the problem of each.

        `exam-1` is not that of problem 1 if it stands alone, or holds files named for problem 2.
        """
        if not self.problems.is_contest:
            return {}
        found = {}
        for folder in folders:
            if exact := self.problems.exact_match(folder.stem):
                found[folder] = exact
            elif len(folders) > 1 and not _GROUP.fullmatch(folder.stem):
                mentioned = self.problems.matches(folder.stem)
                inside = {self.problems.exact_match(each.stem) for each in folder.below()}
                if (
                    len(mentioned) == 1
                    and inside <= {None, *mentioned}
                    and _people_exported(folder)
                ):
                    found[folder] = mentioned[0]
        return found if 2 * len(found) > len(folders) else {}

    def _is_group(self, folder: Entry, is_alone: bool, is_a_problems: bool) -> bool:
        if folder.fault or self.is_on_roster(folder.stem):
            return False
        if _people_exported(folder) > 1:
            return True
        inside = [each for each in folder.children if self._is_work(each)]
        files = [each.stem.lower() for each in inside if not each.is_folder]
        share = self._share_of_parts(folder)
        if share > 1 / 2 or (len(files) == len(inside) and (share == 1 / 2 or "main" in files)):
            return False
        if is_a_problems or 2 * sum(self.is_on_roster(each.stem) for each in inside) > len(inside):
            return True
        if _GROUP.fullmatch(folder.stem):
            return bool(inside)
        if is_alone and 1 < len(files) == len(inside) <= _FEW_FILES:
            self._doubts.append(
                f"each file in {folder.shown} is taken for a person. If they are one person's, "
                "give --roster"
            )
        return is_alone and (len(inside) > 1 or any(each.is_folder for each in inside))

    def _share_of_parts(self, folder: Entry) -> float:
        """How much of what it holds is named as the parts of one person's work are."""
        work = [each for each in self._handed_in(folder) if self._is_work(each)]
        parts = [each for each in work if self._is_part(each)]
        if not parts and len(work) > _MOST_PARTS:
            return 0
        used = {each.stem for each in folder.children if each.name.lower().endswith(HEADERS)}
        for each in (parts or work)[:_MOST_PARTS]:
            used |= _imported_words(each) - {each.stem}
        helpers = [each for each in work if each.stem in used]
        return (len({*parts, *helpers}) + bool(helpers and not parts)) / max(len(work), 1)

    def _is_part(self, entry: Entry) -> bool:
        if is_usual_part(entry.stem):
            return True
        if not (problem := self.problems.exact_match(entry.stem)) or not entry.is_folder:
            return bool(problem)
        # A team may be called A, as a problem is.
        inside = {self.problems.exact_match(each.stem) for each in entry.children}
        return inside <= {None, problem} and self._share_of_parts(entry) > 1 / 2

    def _is_work(self, entry: Entry) -> bool:
        """A source, or a folder that is not merely one of sample inputs."""
        if entry.is_folder:
            return not entry.children or not all(map(_is_data, entry.children))
        is_aside = is_build_script(entry.name) or is_test(entry.name)
        return is_source(entry.name, self.languages) and not is_aside

    def _is_paperwork(self, file: Entry) -> bool:
        is_header = file.name.lower().endswith(HEADERS)
        return is_header or is_paperwork(file.name) or bool(self.problems.exact_match(file.stem))

    def _loose_file(self, file: Entry, home: _Home) -> None:
        name = ATTEMPT_MARK.sub("", file.stem) or file.stem
        if self.problems.is_contest and not home.problem:
            name = self.problems.without_problem(name)
        self._add(Label(name, rest=file.name), file, home)

    def _add(self, label: Label, entry: Entry, home: _Home) -> Person:
        key = (label.name, label.id or f"in {home.name}")
        person = self._people.setdefault(key, Person(label.name, label.id))
        person.late |= label.late or home.late
        person.homes.add(home.name)
        person.problems.add(home.problem)
        homes = self._downloads.setdefault((person, home.problem), [])
        homes += [home.name] * (home.name not in homes)
        origin = home.problem, homes.index(home.name) + 1, label.upload, home.late
        if entry.is_folder and not entry.fault:
            files = entry.files(f"{label.rest}/" if label.rest else "")
            person.files += [HandedFile(place, file, False, *origin) for place, file in files]
        else:
            place = label.rest or entry.name
            person.files.append(HandedFile(place, entry, label.is_numbered, *origin))
        return person


def _is_data(entry: Entry) -> bool:
    return entry.name.endswith((".in", ".out", ".ans")) and entry.name != "a.out"


def _imported_words(file: Entry) -> set[str]:
    if file.is_folder or file.fault:
        return set()
    with suppress(OSError), file.path.open("rb") as opened:
        return set(_IMPORTED.findall(opened.read(1 << 16).decode(errors="replace")))
    return set()


def _people_exported(folder: Entry) -> int:
    """How many people an export names, in this folder or in the only one inside it."""
    if labels := export_labels(folder):
        return len({(label.name, label.id) for label in labels.values()})
    inside = [each for each in folder.children if each.is_folder]
    return sum(map(_people_exported, inside)) if len(inside) == 1 else 0
