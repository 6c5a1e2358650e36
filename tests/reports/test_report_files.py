"""The grade book, JUnit, contestants' pages, and the flags that ask for them."""

import codecs
import csv
import os
import unicodedata
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from made_results import (
    ESCAPE,
    HOSTILE,
    HOSTILE_SHOWN,
    embedded_data,
    failed,
    hostile_judgement,
    judgement,
    passed,
    submission,
)
from mazejudge import Failure, StressResult, SubtaskResult, UsageError, Verdict, write_reports
from mazejudge.reports import scenes
from support import FIRE, cli, cli_json, write


def grade_book(result):
    write_reports(result, csv="grades.csv")
    with open("grades.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_grade_book_has_ranks_subtasks_and_composed_korean():
    def scored(name, score, case):
        subtask = SubtaskResult(name="small", verdict=case.verdict, score=score, max_score=None)
        return submission(name, case, score=score, subtasks=(subtask,))

    from_a_mac = unicodedata.normalize("NFD", "김민준")
    rows = grade_book(
        judgement(scored("bo", -1.5, failed("1")), scored(from_a_mac, 1234567, passed("1")))
    )
    assert Path("grades.csv").read_bytes().startswith(codecs.BOM_UTF8)
    columns = ("rank", "contestant", "verdict", "score", "subtask small", "passed", "first_failure")
    assert [[row[column] for column in columns] for row in rows] == [
        ["1", "김민준", "AC", "1234567", "1234567", "1", ""],
        ["2", "bo", "WA", "-1.5", "-1.5", "0", "1"],
    ]


def test_the_grade_book_holds_no_formula():
    cells = {name: f"'{name}" for name in ("=1+1", "+1", "-1", "@SUM(A1)", " =1", "\uff1d1")}
    cells |= {"\t=1": r"\t=1", "a\r\n=1": r"a\r\n=1", "a;=1": "a;'=1", 'a,"b': 'a,"b'}
    cells |= {"anne-marie": "anne-marie"}
    rows = grade_book(judgement(*(submission(name, passed("1"), path=name) for name in cells)))
    assert [(row["contestant"], row["path"]) for row in rows] == [(c, c) for c in cells.values()]


def test_junit_tells_failures_from_errors_and_tests_not_run():
    result = judgement(
        submission("a", passed("1"), failed("3")),
        submission("b", failed("2", verdict=Verdict.JE)),
        submission("c", verdict=Verdict.CE, message="expected ';'"),
    )
    write_reports(result, junit="out.xml")
    root = ElementTree.parse("out.xml").getroot()
    outcomes = [
        {case.get("name"): "".join(child.tag for child in case) for case in suite.iter("testcase")}
        for suite in root
    ]
    assert outcomes == [
        {"1": "", "2": "skipped", "3": "failure"},
        {"1": "skipped", "2": "error", "3": "skipped"},
        {"build": "failure", "1": "skipped", "2": "skipped", "3": "skipped"},
    ]
    assert [root.get(key) for key in ("tests", "failures", "errors")] == ["10", "2", "1"]
    assert "expected:\n3\nactual:\n2" in root.find(".//failure").text


def test_no_file_holds_a_control_character():
    write_reports(hostile_judgement(), html="a.html", junit="a.xml", csv="a.csv", pages="own")
    for path in [*Path().glob("a.*"), *Path("own").iterdir()]:
        text = path.read_text("utf-8-sig")
        assert text.replace("\n", "").isprintable(), path
    assert HOSTILE_SHOWN in ElementTree.parse("a.xml").find(".//failure").get("message")
    assert grade_book(hostile_judgement())[0]["contestant"] == HOSTILE_SHOWN


def pages_with_secrets(secret, folder):
    """A contest in which everything that ann must not learn depends on `secret`."""
    maze = f"1 {len(secret) + 1}\nJ{'.' * len(secret)}\n"
    texts = dict.fromkeys(("message", "expected", "actual", "stderr"), secret)
    hidden = failed(f"2-{secret}", maze, family=secret, worker=secret, **texts)
    hidden = replace(hidden, input_bytes=len(maze))
    shrunk = Failure(verdict=Verdict.WA, input=maze, family=secret, **texts)
    result = judgement(
        submission("ann", passed("1", sample=True), hidden, shrunk=shrunk, message=secret),
        submission("ann", failed("1", sample=True, actual="her own output")),
        submission("ann", failed("1", sample=True, verdict=Verdict.JE, **texts), message=secret),
        *(submission(f"{secret}{n}", passed(f"3-{secret}")) for n in range(len(secret))),
        notes=(secret,),
        skipped=(secret,),
    )
    write_reports(result, FIRE, pages=folder)
    return Path(folder, "ann.html")


def test_a_contestants_page_is_the_same_whatever_the_secrets_are():
    page = pages_with_secrets("snake", "first")
    assert page.read_bytes() == pages_with_secrets("spiral", "second").read_bytes()
    data = embedded_data(page)
    assert [scene["text"] for scene in data["scenes"]] == [ESCAPE]
    assert "her own output" in page.read_text()
    assert "inputs/" not in page.read_text()


def test_pages_have_safe_and_distinct_names():
    decomposed = unicodedata.normalize("NFD", "이서연")
    names = ["ann", "김민준", "Bo", "bo", "a/b", "a b", "a_b", "../up", "..", "NUL", "index", "-rf"]
    names += ["이서연", decomposed, "가" * 200, "가" * 201, HOSTILE]
    write_reports(judgement(*(submission(name, passed("1")) for name in names)), pages="own")
    files = os.listdir("own")
    assert os.listdir() == ["own"]
    assert len({unicodedata.normalize("NFC", file).casefold() for file in files}) == len(names)
    assert {file for file in files if file.count(".") == 1} == {
        "ann.html",
        "김민준.html",
        "a_b.html",
    }
    assert not any(file.startswith((".", "-", "NUL.", "index.")) for file in files)


def test_an_input_is_embedded_once():
    shrunk = Failure(verdict=Verdict.WA, message="", input=ESCAPE, expected="3", actual="2")
    entries = (submission(name, failed("1"), failed("2"), shrunk=shrunk) for name in "abc")
    write_reports(judgement(*entries), "fire", html="a.html")
    assert len(embedded_data("a.html")["scenes"]) == 1


def test_an_input_that_cannot_be_drawn_does_not_cost_the_page():
    cases = failed("1"), failed("2", "1 1\n?\n"), failed("3", input_path="gone.in")
    broken = replace(FIRE, draw=lambda maze: 1 / 0)
    write_reports(judgement(submission("a", *cases)), broken, html="a.html")
    first, second, third = embedded_data("a.html")["scenes"]
    assert (first["text"], "ZeroDivisionError" in first["note"]) == (ESCAPE, True)
    assert ":2:1:" in second["note"]
    assert "No such file" in third["note"]


def test_a_full_page_draws_the_inputs_that_decided_verdicts(monkeypatch):
    monkeypatch.setattr(scenes, "_PAGE_DRAWN_BYTES", 11_000)
    first, later, other = (
        failed(str(n), "5 1000\n" + ("." * 1000 + "\n") * 4 + ("." * n + "J").ljust(1000, "."))
        for n in range(3)
    )
    write_reports(
        judgement(submission("a", first, later), submission("b", other)), FIRE, html="a.html"
    )
    data = embedded_data("a.html")
    drawn = ["replay" in data["scenes"][test["scene"]] for test in data["problems"][0]["tests"]]
    assert drawn == [True, False, True]


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        ({"html": "missing/a.html"}, "cannot write missing/a.html: there is no folder"),
        ({"csv": "."}, "it is a folder"),
        ({"csv": "new/"}, "it is a folder"),
        ({"junit": "sol.py/a.xml"}, "Not a directory"),
        ({"junit": "pipe"}, "not a regular file"),
        ({"html": ""}, "--html needs a path"),
        ({"pages": "sol.py"}, "it is not a folder"),
        ({"html": "a", "csv": "./a"}, "--html and --csv both name"),
        ({"csv": "a.csv", "html": "sol.py"}, "would overwrite sol.py"),
    ],
)
def test_an_unusable_path_is_refused_and_nothing_is_written(paths, cause):
    write("sol.py", "print(2)")
    os.mkfifo("pipe")
    with pytest.raises(UsageError, match=cause):
        write_reports(judgement(), **paths)
    assert sorted(os.listdir()) == ["pipe", "sol.py"]


def test_a_report_replaces_an_earlier_one_of_any_name():
    for name in ("ann", "bo"):
        write_reports(judgement(submission(name)), html="page", junit="junit", csv="grades")
    assert all("entries/bo" in Path(file).read_text() for file in ("page", "junit", "grades"))


def test_a_grade_book_needs_a_judgement():
    with pytest.raises(UsageError, match="only for the result of judge"):
        write_reports(StressResult(problem="fire", seed=1), csv="a.csv")


@pytest.mark.parametrize("command", ["judge fire sol.py", "stress fire sol.py", "audit fire"])
def test_the_path_is_tried_before_the_run(command):
    write("sol.py", "print(2)")
    result = cli(*command.split(), "--html", "missing/a.html")
    assert result.returncode == 2
    assert result.err.startswith("error: cannot write missing/a.html")


def test_judge_writes_every_report_beside_json():
    write("tests/1.in", ESCAPE)
    write("tests/1.ans", "3\n")
    write("entries/김민준/a.sh", "echo 3")
    write("entries/bo.sh", "echo 2")
    flags = ["--html", "a.html", "--pages", "own", "--junit", "a.xml", "--csv", "a.csv"]
    code, document = cli_json("judge", "fire", "entries", "--tests", "tests", *flags)
    assert (code, len(document["submissions"])) == (1, 2)
    assert embedded_data("a.html")["scenes"][0]["replay"]["lastStep"] == 3
    assert sorted(os.listdir("own")) == ["bo.html", "김민준.html"]
    assert ElementTree.parse("a.xml").getroot().get("failures") == "1"
    assert "1,김민준,AC" in Path("a.csv").read_text()


def test_stress_writes_its_reports():
    flags = ["--seed", 1, "--fresh", "--html", "a.html", "--junit", "a.xml"]
    code, document = cli_json("stress", "fire", write("a.sh", "echo 2"), *flags)
    given = document["failure"]["input"]
    assert (code, embedded_data("a.html")["scenes"][0]["text"]) == (1, given)
    assert given in ElementTree.parse("a.xml").find(".//failure").text


def test_a_plain_run_loads_nothing_for_reports(monkeypatch):
    write("plain/1.in", "")
    write("plain/1.ans", "3\n")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    log = cli("judge", "plain", write("a.sh", "echo 3")).err
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {"jinja2", "PIL", "numpy", "mazejudge.reports.destinations"}
