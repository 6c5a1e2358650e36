"""Folders and zips of tests, as other judges lay them out."""

import os
import stat
import zipfile

import pytest

import mazejudge
from mazejudge.base import archives
from packages import adding, kattis
from support import judged, tree, verdicts, write, zipped

LAYOUTS = {
    "ans": ("{}.in", "{}.ans"),
    "out": ("t{}.in", "t{}.out"),
    "numbered": ("input{}.txt", "output{}.txt"),
    "cms": ("input/input{}.txt", "output/output{}.txt"),
    "polygon": ("tests/{}", "tests/{}.a"),
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_run_in_natural_order_and_orphans_are_named(layout, packed):
    given, answer = LAYOUTS[layout]
    files = {name.format(n): f"{n}\n" for n in (10, 2, 1) for name in (given, answer)}
    files |= {
        answer.format(7): "",
        "__MACOSX/._" + given.format(3): "",
        ".DS_Store": "",
    }
    tests = (
        zipped("t.zip", {f"top/{k}": v for k, v in files.items()}) if packed else tree("t", files)
    )
    judgement = mazejudge.judge(tests, write("a.sh", "cat"))
    assert verdicts(judgement.submissions[0]) == "AC AC AC"
    assert [name.strip("abcdefghijklmnopqrstuvwxyz/") for name in judgement.case_names] == [
        "1",
        "2",
        "10",
    ]
    assert [answer.format(7) in note for note in judgement.notes] == [True]
    with pytest.raises(mazejudge.UsageError, match=given.format(4)):
        mazejudge.judge(tree("u", files | {given.format(4): ""}), "a.sh")


def test_a_stray_input_does_not_stop_a_usual_folder():
    tests = tree("t", {"1.in": "1", "1.ans": "1", "input1.txt": "", "task.yaml": ""})
    notes = mazejudge.judge(tests, write("a.sh", "cat")).notes
    assert [note.rpartition(": ")[2] for note in notes] == ["input1.txt", "task.yaml"]


@pytest.mark.parametrize(
    ("encode", "cause"),
    [
        (lambda text: text.encode("utf-16"), "UTF-16"),
        (lambda text: text.encode("utf-16-le"), "UTF-16"),
        (lambda text: text.encode("utf-8-sig"), "byte order mark"),
        (lambda text: text.replace("\n", "\r\n").encode(), "CRLF"),
    ],
)
def test_windows_data_is_flagged_and_fails_no_correct_solution(encode, cause):
    package = kattis({"data/secret/1.in": encode("1 2\n"), "data/secret/1.ans": encode("3\n")})
    judgement = mazejudge.judge(package, package / "submissions/accepted/add.sh")
    assert judgement.submissions[0].verdict == "AC"
    assert any("secret/1.in: found" in note and cause in note for note in judgement.notes)
    inputs = mazejudge.verify(package).checks[0]
    assert "secret/1.in: found" in inputs.failures[-1]
    assert cause in inputs.failures[-1]


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = (stat.S_IFLNK | 0o777) << 16
    return info


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../escaped": "x"}, "points outside"),
        ({"a\\..\\..\\escaped": "x"}, "points outside"),
        ({"{here}/escaped": "x"}, "points outside"),
        ({link("2.in"): "{here}/a.sh"}, "points outside"),
        ({link("up"): "..", "up/escaped": "x"}, "cannot unpack"),
        ({link("loop"): "."}, "circle"),
        ({"big": "0" * 2_000_000}, "the limit is 1 MiB"),
        ({"problem.py": "import mazejudge; open('escaped', 'w')"}, "unconfined"),
    ],
)
def test_a_zip_that_leads_outside_or_is_too_large_is_refused(files, cause, monkeypatch, tmp_path):
    monkeypatch.setattr(archives, "MOST_BYTES", 1 << 20)
    files = {
        name.format(here=tmp_path) if isinstance(name, str) else name: text.format(here=tmp_path)
        for name, text in files.items()
    }
    with pytest.raises(mazejudge.UsageError, match=f"t.zip.*{cause}|{cause}.*t.zip"):
        judged(zipped("t.zip", {"1.in": "", "1.ans": "", **files}), "a.sh", ":")
    assert not list(tmp_path.parent.rglob("escaped"))


def test_a_damaged_zip_is_a_clear_error():
    data = zipped("t.zip", adding()).read_bytes()
    for damaged in (b"", data[:100], data[:44] + b"\xff" * 4 + data[48:]):
        with pytest.raises(mazejudge.UsageError, match="^cannot unpack t.zip"):
            mazejudge.verify(write("t.zip", damaged))


def test_links_in_a_package_must_stay_inside():
    package = kattis()
    for suffix in ("in", "ans"):
        (package / f"data/secret/same.{suffix}").symlink_to(f"../sample/5.{suffix}")
    assert mazejudge.verify(package).ok
    (package / "data/secret/x.in").symlink_to(write("outside", "1 1\n").resolve())
    with pytest.raises(mazejudge.UsageError, match="x.in is a link that points outside"):
        mazejudge.verify(package)
    (package / "data/secret/x.in").unlink()
    os.mkfifo(package / "data/secret/x.in")
    with pytest.raises(mazejudge.UsageError, match="neither a plain file"):
        mazejudge.verify(package)


def test_a_header_outside_a_package_is_not_read():
    write("private.h", "#error leaked")
    package = kattis({"input_validators/v.c": '#include "../../private.h"\nint main() {}'})
    (failure,) = mazejudge.verify(package).checks[0].failures
    assert "No such file" in failure
    assert "leaked" not in failure


def test_a_solution_named_problem_py_is_not_run_as_one():
    tests = tree("t", {"1.in": "1", "1.ans": "1", "problem.py": "open('ran', 'w')"})
    assert judged(tests, "a.sh", "cat").verdict == "AC"
    assert not os.path.exists("ran")
