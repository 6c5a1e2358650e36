"""The roster, as people save it, and whom it is matched to."""

import pytest

from classes import RIGHT, graded, results, rows
from mazejudge import UsageError
from mazejudge.grading.attendance import take_attendance
from mazejudge.grading.person import Person
from mazejudge.grading.roster import read_roster
from support import write

CLEAN = "name,id\nZoë Müller,1001\nBo Li,1002\n"


def read(content):
    return read_roster(write("roster.csv", content))[0]


@pytest.mark.parametrize(
    "content",
    [
        *(CLEAN.encode(each) for each in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(CLEAN.replace(",", each) for each in (";", "\t", "|", " , ")),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Students\nSpring, 2026; room 4\n,\n\n" + CLEAN + ",\nTotal,2\n",
        CLEAN + CLEAN,
        f"```csv\n{CLEAN}```",
        'No.;STUDENT ID;Full Name\n1;1001.0;"Zoë  Müller"\n2;="1002";Bo Li',
        "First name,Last name,ID number\nZoë,Müller,1001\nBo,Li,1002",
        "Matrikelnummer;Name;Vorname\n1001;Müller;Zoë\n1002;Li;Bo",
        "Identifier,Full name\nParticipant 1001,Zoë Müller\nParticipant 1002,Bo Li",
        'Student,ID\n    Points Possible,\nZoë Müller,1001\nBo Li,1002\n"Student, Test",9',
        "Team,Name of student,Student ID\nx,Zoë Müller,1001\ny,Bo Li,1002",
        "Zoë Müller,1001\nBo Li,1002",
        "Öğrenci,Numara\nZoë Müller,1001\nBo Li,1002",
    ],
    ids=lambda content: "",
)
def test_every_spelling_gives_the_same_people(content):
    people = [(row.name, row.id) for row in read(content)]
    assert people == [("Zoë Müller", "1001"), ("Bo Li", "1002")]


def test_code_pages_and_one_column_of_names_with_commas():
    assert [(r.name, r.id) for r in read("학번,이름\n1,김민준".encode("cp949"))] == [
        ("김민준", "1")
    ]
    (row,), (note,) = read_roster(write("roster.csv", "name\nÁngel".encode("cp1252")))
    assert (row.name, note.endswith("save it as CSV UTF-8")) == ("Ángel", True)
    assert [row.name for row in read("Name\nLee, Ann\nBo")] == ["Lee, Ann", "Bo"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "lists nobody"),
        ("name,id\n", "lists nobody"),
        (b"PK\x03\x04", "is a workbook"),
        ('name,id\n"Ann,1\nBo,2\n', "the quote before 'Ann,1' is never closed"),
    ],
)
def test_a_roster_that_cannot_be_read_is_refused(content, cause):
    with pytest.raises(UsageError, match=f"roster.csv.*{cause}"):
        read(content)


@pytest.mark.parametrize(
    ("people", "roster", "matched", "absent"),
    [
        ([("leeann", "7")], "name\nAnn Lee\nBo", ["Ann Lee"], ["Bo"]),
        ([("Zoe Muller", "7")], 'name\n"MÜLLER, ZOË"', ["MÜLLER, ZOË"], []),
        ([("octo", None)], "identifier,github_username,github_id\nAnn,Octo,5", ["Ann"], []),
        ([("alee", None)], "name,email\nAnn,alee@example.org", ["Ann"], []),
        ([("0042_hw", None), ("77", None)], "name,id\nAnn,42\nBo,077", ["Ann", "Bo"], []),
        ([("Łukasz Żak", "7")], "name\nLukasz Zak", ["Lukasz Zak"], []),
        ([("Al Cee", "7")], 'name\n"Cee, Al J."', ["Cee, Al J."], []),
        ([("Jo B Müller", "7")], "name\nJo Mueller", ["Jo Mueller"], []),
        ([("Al K. Cee", "7")], "name\nAl J. Cee", [None], ["Al J. Cee"]),
        ([("Al Cee", "7")], "name\nAl J. Cee\nAl K. Cee", [None], ["Al J. Cee", "Al K. Cee"]),
        # The export's numbers are not the roster's.
        ([("Ann", "2"), ("Bo", "1")], "name,id\nAnn,1\nBo,2", ["Ann", "Bo"], []),
        ([("Ann", "2"), ("Cy", "3")], "name,id\nAnn,1\nBo,3", ["Ann", None], ["Bo"]),
        # They are, so this Bo is somebody else, and Cy has changed names.
        ([("Ann", "1"), ("Bo", "9")], "name,id\nAnn,1\nBo,2", ["Ann", None], ["Bo"]),
        ([("Ann", "1"), ("Cy", "2")], "name,id\nAnn,1\nBo,2", ["Ann", "Bo"], []),
        ([("Kim", "2")], "name,id\nKim,1\nKim,2", ["Kim"], ["Kim"]),
        ([("Kim", "8"), ("Kim", "9")], "name,id\nKim,1\nKim,2", [None, None], []),
        ([("Kim", "8"), ("Kim", "9")], "name\nKim", [None, None], []),
        ([("Kim", "8")], "name,class\nKim,a\nKim,b", [None], ["Kim", "Kim"]),
    ],
)
def test_who_is_who(people, roster, matched, absent):
    people = [Person(*each) for each in people]
    attendance = take_attendance(people, read(roster))
    assert [getattr(attendance.rows.get(each), "name", None) for each in people] == matched
    assert [row.name for row in attendance.absent] == absent
    assert None not in matched or attendance.notes


def test_the_absent_have_rows_and_strangers_are_listed():
    write("class/list.csv", "name,id\nAnn Lee,1\nBo,2\n")
    grading = graded({"lee_ann/a.sh": RIGHT, "cy/a.sh": RIGHT}, roster="class/list.csv")
    assert rows(grading, "name", "id", "roster_name", "score", "rank") == [
        ("Bo", "2", "Bo", 0, 3),
        ("cy", None, None, 100, 1),
        ("lee_ann", "1", "Ann Lee", 100, 1),
    ]
    assert results(grading)["Bo"].message == "nothing was handed in"
    assert grading.notes == (
        "handed in, but not on the roster: cy",
        "on the roster, but nothing was handed in under that name: Bo (2)",
    )


def test_a_file_named_like_somebody_does_not_split_its_folder():
    write("roster.csv", "name,id\nAnn,1\nBo,2\n")
    files = dict.fromkeys(("x/1.sh", "y/Ann.sh", "y/other.sh", "y/third.sh"), RIGHT)
    assert rows(graded(files, roster="roster.csv"), "name", "score") == [
        ("Ann", 0),
        ("Bo", 0),
        ("x", 100),
        ("y", 100),
    ]


def test_the_roster_tells_one_persons_files_from_a_class():
    files = {"ann/fast.sh": RIGHT, "ann/slow.sh": RIGHT}
    assert graded(files).notes[0].startswith("each file in class/ann is taken for a person")
    assert rows(graded(files, roster=write("roster.csv", "name\nAnn")), "name") == [("ann",)]


def test_names_that_are_nearly_the_same_are_named():
    people = [Person("Al Cee", "7"), Person("Ana Ruiz", "8")]
    notes = take_attendance(people, read("name\nAl J. Cee\nAna Ruiz Vega\nAna Sol")).notes
    assert notes[-2].endswith("spelt differently: Al Cee (7) is Al J. Cee")
    assert notes[-1].endswith("mend the roster's name: Ana Ruiz (8) and Ana Ruiz Vega")
