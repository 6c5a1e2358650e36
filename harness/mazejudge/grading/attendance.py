"""Pairs those who handed something in with the rows of the roster.

The surest evidence is tried first, and a pair is made only if neither side has a rival.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from mazejudge.base.files import some
from mazejudge.grading.matching import folded
from mazejudge.grading.person import Person, label_of
from mazejudge.grading.roster import RosterRow

_MOST_LISTED = 30
_MIDDLE_INITIAL = re.compile(r"(?<=\S) +[A-Z]\.?(?= +\S)|(?<=\S) +[A-Z]\.$")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
Keys = set[str]


@dataclass
class Attendance:
    rows: dict[Person, RosterRow] = field(default_factory=dict)
    absent: list[RosterRow] = field(default_factory=list)
    doubtful: list[RosterRow] = field(default_factory=list)
    """Those of the absent who have a namesake among the people without a row."""
    notes: list[str] = field(default_factory=list)


def roster_test(roster: Sequence[RosterRow]) -> Callable[[str], bool]:
    """Tells whether a folder's name is that of somebody on the roster. `1` could be anything."""
    known = {key for row in roster for key in _row_names(row) | _row_ids(row)}
    return lambda name: folded(name) in known and not re.fullmatch(r"\d{1,3}", name)


def take_attendance(people: Sequence[Person], roster: Sequence[RosterRow]) -> Attendance:
    pairing = _Pairing(list(people), list(roster))
    pairing.pair(
        lambda p: _both(_person_ids(p), _person_names(p)),
        lambda r: _both(_row_ids(r), _row_names(r)),
    )
    # An export's numbers are often its own, and may equal somebody else's on the roster by chance.
    rivals = pairing.rivals(_person_names, _row_names)
    conflicts = sum(bool(person.id and rows[0].ids) for person, rows in rivals.items())
    ids_agree = sum(bool(person.id) for person in pairing.pairs) >= max(conflicts, 1)
    by_id = pairing.pair(_person_ids, _row_ids) if ids_agree else []

    def may_be(person: Person, row: RosterRow) -> bool:
        return not (ids_agree and person.id and row.ids)

    pairing.pair(lambda p: {_own_name(p).casefold()}, lambda r: {r.name.casefold()}, may_be)
    pairing.pair(lambda p: set() if p.id else _person_ids(p), _row_ids)
    pairing.pair(_person_names, _row_names, may_be)
    namesakes = pairing.rivals(_person_names, _row_names, may_be)
    pairing.people = [person for person in pairing.people if person not in namesakes]
    by_id += [] if conflicts else pairing.pair(_person_ids, _row_ids)
    # One side at a time, since Ann B. Lee is not Ann C. Lee.
    unclaimed = set(pairing.rows).difference(*namesakes.values())

    def is_free(person: Person, row: RosterRow) -> bool:
        return row in unclaimed and may_be(person, row)

    respelt = pairing.pair(_person_names, lambda r: _row_names(_plainer(r)), is_free)
    respelt += pairing.pair(lambda p: _person_names(_plainer(p)), _row_names, is_free)
    attendance = _attendance(pairing, namesakes, by_id)
    attendance.notes += _notes(_near_misses(pairing, respelt, is_free))
    return attendance


def _near_misses(
    pairing: "_Pairing", respelt: list[Person], may_be: "_Filter"
) -> dict[str, list[str]]:
    def is_alike(person: Person, row: RosterRow) -> bool:
        shorter, longer = sorted((_words(_own_name(person)), _words(row.name)), key=len)
        return may_be(person, row) and len(shorter) > 1 and shorter <= longer

    alike = pairing.rivals(lambda p: _words(_own_name(p)), lambda r: _words(r.name), is_alike)
    return {
        "matched to the roster, though spelt differently": [
            f"{label_of(p.name, p.id)} is {pairing.pairs[p].name}" for p in respelt
        ],
        "these may be one person, but each has a row; to join them, mend the roster's name": [
            f"{label_of(p.name, p.id)} and {' or '.join(label_of(r.name, r.id) for r in rows)}"
            for p, rows in alike.items()
        ],
    }


def _attendance(
    pairing: "_Pairing", namesakes: dict[Person, list[RosterRow]], by_id: list[Person]
) -> Attendance:
    claims: dict[RosterRow, int] = defaultdict(int)
    for rows in namesakes.values():
        for row in rows:
            claims[row] += 1
    # If as many came as are listed under a name, nobody is missing, whoever is who.
    present = {row for rows in namesakes.values() for row in rows if claims[row] >= len(rows)}
    absent = [row for row in pairing.rows if row not in present]
    lists = {
        "handed in, but not on the roster": [label_of(p.name, p.id) for p in pairing.people],
        "on the roster, but nothing was handed in under that name": [
            label_of(row.name, row.id) for row in absent if row not in claims
        ],
        "the roster does not tell who these are": [
            f"{label_of(p.name, p.id)} may be {' or '.join(label_of(r.name, r.id) for r in rows)}"
            for p, rows in namesakes.items()
        ],
        "matched to the roster by id alone, since the names differ": [
            f"{label_of(p.name, p.id)} is {pairing.pairs[p].name}"
            for p in by_id
            if p.id and pairing.pairs[p].name not in pairing.pairs[p].ids
        ],
    }
    doubtful = [row for row in absent if row in claims]
    return Attendance(pairing.pairs, absent, doubtful, _notes(lists))


def _notes(lists: dict[str, list[str]]) -> list[str]:
    return [f"{what}: {'; '.join(some(who, _MOST_LISTED))}" for what, who in lists.items() if who]


_Named = TypeVar("_Named", Person, RosterRow)
_OfPerson = Callable[[Person], Keys]
_OfRow = Callable[[RosterRow], Keys]
_Filter = Callable[[Person, RosterRow], bool]


@dataclass
class _Pairing:
    people: list[Person]
    rows: list[RosterRow]
    pairs: dict[Person, RosterRow] = field(default_factory=dict)

    def rivals(
        self, of_person: _OfPerson, of_row: _OfRow, may_be: _Filter | None = None
    ) -> dict[Person, list[RosterRow]]:
        """For each person without a row, the free rows that share a key with them, if any."""
        index = defaultdict(list)
        for row in self.rows:
            for key in of_row(row):
                index[key].append(row)
        found = {}
        for person in self.people:
            rows = dict.fromkeys(row for key in sorted(of_person(person)) for row in index[key])
            if fitting := [row for row in rows if may_be is None or may_be(person, row)]:
                found[person] = fitting
        return found

    def pair(
        self, of_person: _OfPerson, of_row: _OfRow, may_be: _Filter | None = None
    ) -> list[Person]:
        """Returns those who got a row."""
        rivals, claims = self.rivals(of_person, of_row, may_be), defaultdict(list)
        for person, rows in rivals.items():
            for row in rows:
                claims[row].append(person)
        sure = {p: rows[0] for p, rows in rivals.items() if len(rows) == len(claims[rows[0]]) == 1}
        self.pairs |= sure
        taken = set(sure.values())
        self.people = [person for person in self.people if person not in sure]
        self.rows = [row for row in self.rows if row not in taken]
        return list(sure)


def _own_name(person: Person) -> str:
    return person.name.rpartition("/")[2]


def _plainer(who: _Named) -> _Named:
    """Without a middle initial, and with `ue` for `ü`."""
    return replace(who, name=_MIDDLE_INITIAL.sub("", who.name).lower().translate(_UMLAUTS))


def _words(name: str) -> Keys:
    return {folded(word) for word in re.split(r"[-\s,_]+", name)} - {""}


def _person_names(person: Person) -> Keys:
    """Also without a number, as in `20240001_Ann Lee`."""
    name = _own_name(person)
    return {folded(name), folded(re.sub(r"\d{4,}", "", name))} - {""}


def _person_ids(person: Person) -> Keys:
    name = _own_name(person)
    return _id_keys([person.id] if person.id else [name, *re.findall(r"\d{4,}", name)])


def _row_names(row: RosterRow) -> Keys:
    """The surname may come first or last. Some sites put a name in the column of ids."""
    keys = _id_keys(login.partition("@")[0] for login in row.logins)
    for name in (row.name, *(each for each in row.ids if not re.search(r"\d", each))):
        words = [folded(word) for word in re.split(r"[\s,]+", name)]
        keys |= {"".join(words[at:] + words[:at]) for at in range(len(words))}
        if re.fullmatch("[가-힣]{2,4}", name):
            keys.add(folded(name[1:] + name[0]))
    return keys - {""}


def _row_ids(row: RosterRow) -> Keys:
    return _id_keys((*row.ids, *row.logins, *(login.partition("@")[0] for login in row.logins)))


def _id_keys(ids: Iterable[str]) -> Keys:
    """A spreadsheet drops leading zeros."""
    return {folded(each).lstrip("0") for each in ids} - {""}


def _both(ids: Keys, names: Keys) -> Keys:
    return {f"{id} {name}" for id in ids for name in names}
