"""How Moodle, Canvas and GitHub Classroom name the files and folders of an export."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from mazejudge.grading.listing import Entry
from mazejudge.grading.roles import is_paperwork

# Moodle joins the name, the participant's or the group's number, and the plugin. The default group
# has no number. What follows is a folder's trailing "_" in old versions, or a file's own name.
_MOODLE = re.compile(
    r"(?s)(?P<name>.+?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z0-9]+(?:_(?P<rest>.*)|\.zip)?"
)
# Canvas joins the sortable name in lower case, LATE, the user's number, the file's number and its
# name. With anonymous grading, "anon" and a code take the place of the name and the number.
_CANVAS = re.compile(
    r"(?s)(?:(?P<name>[^/]*?)_)??(?P<late>LATE_|(?<=_)late_)?(?P<id>\d+|anon_[A-Za-z0-9]{5})_"
    r"(?:(?P<upload>\d{1,30})_(?P<rest>.+)|(?P<typed>(?:text|link)\.html))"
)
_USUAL_SLUG = re.compile(r"(?i)(hw|homework|lab|assignment|project|pset|ps)-?\d+-")


class Label(NamedTuple):
    """What an export's own naming says of one file or folder."""

    name: str
    id: str | None = None
    late: bool = False
    rest: str = ""
    """The name that its owner gave it. Empty for a folder that the export made."""
    is_numbered: bool = False
    """A file that was uploaded again has `-1`, `-2` and so on added to its name."""
    upload: int = 0
    """Canvas's number for the file, which is higher for a later one."""


def export_labels(folder: Entry) -> dict[Entry, Label]:
    """The folder's entries that an export named. Empty if the folder is no export."""
    children = folder.children
    return _moodle(children) or _canvas(children) or _classroom(folder)


def _moodle(children: Sequence[Entry]) -> dict[Entry, Label]:
    matches = ((each, _MOODLE.fullmatch(each.name)) for each in children)
    return {
        each: Label(match["name"].strip(), match["id"], rest=match["rest"] or "")
        for each, match in matches
        if match
    }


def _canvas(children: Sequence[Entry]) -> dict[Entry, Label]:
    """Anybody may name a file so by chance, so at least half of the entries must fit."""
    labels = {}
    for each in children:
        if match := _CANVAS.fullmatch(each.name):
            name, late = match["name"] or "", bool(match["late"])
            rest = match["rest"] or match["typed"]
            upload = int(match["upload"] or 0)
            labels[each] = Label(name or match["id"], match["id"], late, rest, True, upload)
    others = [each for each in children if not (each in labels or is_paperwork(each.name))]
    folders = [each for each in children if each.is_folder and each not in labels]
    return labels if len(labels) >= len({*others, *folders}) else {}


def _classroom(folder: Entry) -> dict[Entry, Label]:
    """`gh classroom clone student-repos` makes `SLUG-submissions/SLUG-LOGIN`."""
    folders = [each for each in folder.children if each.is_folder]
    slug = re.sub(r"-submissions$", "", folder.stem)
    repositories = [e.stem for e in folders if e.is_repository or _USUAL_SLUG.match(e.stem)]
    prefix = f"{slug}-"
    is_named = slug != folder.stem or bool(repositories)
    if not (is_named and any(each.stem.startswith(prefix) for each in folders)):
        columns = zip(*(name.split("-")[:-1] for name in repositories), strict=False)
        common = takewhile(lambda words: len(set(words)) == 1 < len(words), columns)
        prefix = "".join(f"{words[0]}-" for words in common)
    logins = {each: each.stem[len(prefix) :] for each in folders if each.stem.startswith(prefix)}
    if not prefix or not all(logins.values()):
        return {}
    if all(len(login) < 4 and login.isdigit() for login in logins.values()):
        return {}  # Such as team-1 and team-2.
    return {each: Label(login) for each, login in logins.items()}
