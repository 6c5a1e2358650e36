"""Reads all that was handed in: who is there, who is missing, and what each person wrote."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, some
from mazejudge.grading.attempts import AttemptFinder, Handin
from mazejudge.grading.attendance import Attendance, roster_test, take_attendance
from mazejudge.grading.listing import Entry
from mazejudge.grading.people import PeopleFinder
from mazejudge.grading.person import Person
from mazejudge.grading.roles import ATTEMPT_MARK, is_usual_part
from mazejudge.grading.roster import read_roster
from mazejudge.testsets.settings import SETTINGS_FILE


class Class(NamedTuple):
    handins: Mapping[Person, Mapping[str, Handin]]
    attendance: Attendance
    notes: list[str]


def read_class(
    tops: Sequence[Entry],
    roster: StrPath | None,
    finder: AttemptFinder,
    folder: Path,
    is_hosts: Callable[[Path], bool],
) -> Class:
    """`folder` takes the copies of the sources."""
    rows, notes = ([], []) if roster is None else read_roster(roster)
    people_finder = PeopleFinder(finder.problems, finder.languages, roster_test(rows), is_hosts)
    people, people_notes = people_finder.find(tops)
    if not (people or rows):
        places = ", ".join(top.shown for top in tops)
        raise UsageError("\n  ".join([f"nobody has handed in anything in {places}", *people_notes]))
    attendance = take_attendance(people, rows) if rows else Attendance()
    handins = {person: finder.handins(person, folder / str(n)) for n, person in enumerate(people)}
    notes += [*people_notes, *attendance.notes]
    if suspects := [
        person.name
        for person, own in handins.items()
        if not (person.is_exported or person in attendance.rows)
        if any(map(_may_be_a_groups, own.values()))
    ]:
        notes.append(
            "each of these is taken for one person with several attempts: "
            f"{', '.join(some(suspects, 12))}. If one is a group of people, give --roster, or name "
            "its folder by itself"
        )
    if finder.unmatched:
        notes.append(f"files that are not judged: {'; '.join(some(finder.unmatched, 30))}")
        if not any(handin.attempts for own in handins.values() for handin in own.values()):
            notes.append(
                f"no file is named for one of the problems {', '.join(finder.problems.names)}. If "
                f"those are the groups of one problem, put an empty {SETTINGS_FILE} beside them"
            )
    return Class(handins, attendance, notes)


def _may_be_a_groups(handin: Handin) -> bool:
    """Whether its attempts differ in names that could be people's."""
    places = [attempt[0].main.place for attempt in handin.attempts]
    common = os.path.commonpath(places) if len(places) > 1 else ""
    stems = {Path(os.path.relpath(place, common or ".").split("/")[0]).stem for place in places}
    return len({ATTEMPT_MARK.sub("", stem) for stem in stems if not is_usual_part(stem)}) > 1
