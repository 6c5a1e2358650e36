"""What a person sees in a terminal."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest

from packages import ADD, wrong_on
from support import COMMAND, cli, the_sum, write


def in_terminal(*arguments):
    ours, theirs = pty.openpty()
    command, shown = [*COMMAND, *map(str, arguments)], b""
    with subprocess.Popen(
        command, stdout=theirs, stderr=subprocess.DEVNULL, env=os.environ | {"NO_COLOR": "1"}
    ):
        os.close(theirs)
        with suppress(OSError):  # That is how a terminal ends.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode().splitlines()


def test_a_passing_run_is_two_lines_unless_the_table_is_asked_for():
    lines = in_terminal("judge", the_sum(count=30), write("a.sh", ADD))
    assert len(lines) == 2
    assert lines[1].startswith("AC (accepted) on 30 cases")
    assert sum(" AC " in line for line in in_terminal("judge", "t", "a.sh", "--table")) == 30


def test_a_pipe_gets_the_table_unless_it_is_long():
    write("a.sh", ADD)
    assert cli("judge", the_sum("few", 100), "a.sh").out.count(" AC ") == 100
    assert " AC " not in cli("judge", the_sum("many", 101), "a.sh").out


def test_a_failure_is_not_buried_under_the_tests_that_passed():
    lines = in_terminal("judge", the_sum(count=30), write("a.sh", wrong_on(29)))
    assert lines[1:4] == [
        "WA (wrong answer) on 29: token 1: expected 31, got 0",
        "expected  31",
        "actual    0",
    ]


@pytest.mark.exhaustive
def test_the_demo_tells_its_story_in_two_screens():
    result = cli("demo")
    lines = (result.out + result.err).splitlines()
    assert result.returncode == 0
    assert len(lines) <= 50
    assert [line.split()[3] for line in lines if line.startswith("   ") and ".py" in line] == [
        "AC",
        "TLE",
        "WA",
    ]
    assert any(line.startswith("Shrunk") for line in lines)
