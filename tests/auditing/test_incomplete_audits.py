"""An audit says what it did not get to, and keeps what it measured."""

import io
from dataclasses import replace
from itertools import islice
from pathlib import Path
from time import monotonic
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import mazejudge
from mazejudge import Coverage, Family, Problem
from mazejudge.auditing.gap_search import GapSearch
from mazejudge.reports.audit import print_audit
from mazejudge.reports.terminal import make_console
from support import tree, write


def number(rng, size):
    return rng.randint(1, 100)


def crash(*_):
    return 1 / 0


ECHO = Problem(
    name="echo",
    time_limit_seconds=1,
    memory_limit_mib=64,
    read=lambda reader: reader.integers(N=(1, 100))[0],
    write=lambda n: f"{n}\n",
    solve=str,
    samples=["7\n"],
    coverage=Coverage(goals=[], reached=lambda _: []),
    families=[Family(number, 1, 1)],
)


def with_wrong(source, name="a.sh", **parts):
    folder = tree("solutions", {f"wrong_answer/{name}": source})
    return replace(ECHO, solutions=folder.resolve(), **parts)


def reports_of(result):
    mazejudge.write_reports(result, html="a.html", junit="a.xml")
    print_audit(make_console(text := io.StringIO()), result)
    shown = text.getvalue(), Path("a.html").read_text(), Path("a.xml").read_text()
    assert not any("no known gap" in each.lower() for each in shown)
    assert not result.to_json()["complete"]
    return shown


def test_survivors_that_met_no_input_are_untried():
    right = write("right.py", "print(min(int(input()), 500))")
    result = mazejudge.audit(ECHO, solutions=right, seconds=0)
    assert result.gaps == ()
    assert result.to_json()["untried"] == tuple(each.name for each in result.survivors) != ()
    assert all("untried" in each for each in reports_of(result))
    assert len(ElementTree.parse("a.xml").findall(".//skipped")) == len(result.untried)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_turn_gets_only_its_share_of_the_time(workers):
    builder = SimpleNamespace(context=SimpleNamespace(threads=workers))
    targets = [SimpleNamespace(is_slow=index == 0) for index in range(8)]
    search = GapSearch(builder=builder, targets=targets, seed=0)
    turns = list(islice(search.turns(list(range(8)), monotonic() + 8000), 8))
    assert [turn.target for turn in turns] == [1, 2, 3, 4, 5, 6, 7, 0]
    assert turns[0].seconds == pytest.approx(1000 * workers, rel=0.01)


def test_a_wrong_solution_that_does_not_compile_is_named():
    result = mazejudge.audit(with_wrong("def (", "a.py"), seconds=0)
    assert (result.catalogue, result.catalogue_not_run) == (0, ("wrong_answer/a.py",))
    assert all("wrong_answer/a.py" in each for each in reports_of(result))


def test_mutants_that_do_not_compile_are_counted():
    right = write(
        "right.py", "def f():\n    n = input()\n    def g():\n        nonlocal n\n    print(n)\nf()"
    )
    result = mazejudge.audit(ECHO, solutions=right, seconds=0)
    assert (result.mutants_not_compiled, result.mutants) == (1, 2)


def test_the_measuring_survives_a_search_that_fails():
    result = mazejudge.audit(with_wrong("cat", mutate=crash), seconds=60, jobs=1)
    assert result.gaps == ("wrong_answer/a.sh",)
    assert "kills survivors did not finish: `mutate` failed" in result.errors[0]
    assert all("`mutate` failed" in each for each in reports_of(result))


def test_a_killer_survives_a_shrink_step_that_fails():
    result = mazejudge.audit(with_wrong("echo 7", shrink=[crash]), harden=True, output="hard")
    assert (list(result.added), result.gaps) == (["hardened-001"], ())
    assert "a step of `shrink` failed" in result.errors[0]


def test_the_measuring_survives_a_write_that_fails():
    def take_the_name(activity, *_):
        if activity.startswith("Searching"):
            write("hard/hardened-001.in", "mine")

    result = mazejudge.audit(
        with_wrong("echo 7"), harden=True, output="hard", progress=take_the_name
    )
    assert (result.output, result.gaps) == (None, ("wrong_answer/a.sh",))
    assert result.errors[0].startswith("writing the new set did not finish")
    assert Path("hard/hardened-001.in").read_text() == "mine"


def test_the_measuring_survives_ctrl_c():
    def interrupt(activity, *_):
        if activity.startswith("Searching"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt) as caught:
        mazejudge.audit(with_wrong("echo 0"), progress=interrupt)
    assert caught.value.result.catalogue_rejected == 1
    assert all("interrupted" in each for each in reports_of(caught.value.result))


def test_a_crash_in_the_coverage_is_named():
    problem = replace(ECHO, coverage=Coverage(goals=["a"], reached=crash))
    with pytest.raises(mazejudge.JudgeError, match="`coverage.reached` failed: ZeroDivision"):
        mazejudge.audit(problem)
    only_on_the_sample = Coverage(goals=["a"], reached=lambda n: [] if n == 7 else crash())
    result = mazejudge.audit(replace(ECHO, coverage=only_on_the_sample))
    assert result.gaps == ("goal: a",)
    assert "missed goals did not finish: `coverage.reached` failed" in result.errors[0]
