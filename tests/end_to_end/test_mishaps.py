"""Closed pipes, full disks, killed runs and slips in a problem: a message, and nothing lost."""

import os
import subprocess
from pathlib import Path

import pytest

from packages import ADD
from support import COMMAND, cli, cli_json, processes_with, the_sum, tree, wait_until, write

PROBLEM = """from functools import partial
from mazejudge import *
def times(rng, size, factor):
    "Multiples."
    return size * factor
def read(reader):
    (n,) = reader.integers(N=(0, 99))
    reader.array(1, A=(0, 99))
    if n == 7: reader.fail("N must not be 7")
    if n == 8: reader.fail("that is odd", line=1)
    if n == 9: reader.fail("the two do not go together")
    return 1 // n
PROBLEM = Problem(name="p", time_limit_seconds=1, memory_limit_mib=64, read=read,
    write=lambda n: f"{n}\\n0\\n", solve=lambda n: {}[n], draw=lambda n: n.rows,
    families=[Family(partial(times, factor=k), 1, 9) for k in (2, 3)])
"""


def test_a_closed_pipe_costs_neither_the_file_nor_the_exit_code():
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "judge", the_sum(), write("a.sh", ADD), "--csv", "g.csv"]
    assert subprocess.run(command, stdout=writing, stderr=writing).returncode == 0
    os.close(writing)
    assert ",AC," in Path("g.csv").read_text()


@pytest.mark.parametrize("command", ["judge t a.sh --csv g.csv", "judge t a.sh --json", "--help"])
def test_a_full_disk_under_standard_output_is_named(command):
    the_sum()
    write("a.sh", ADD)
    with open("/dev/full", "w") as full:
        result = subprocess.run([*COMMAND, *command.split()], stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 2
    assert result.stderr.endswith(b"cannot write to standard output: No space left on device\n")
    assert Path("g.csv").exists() == ("--csv" in command)


def test_a_report_that_fails_costs_neither_the_verdicts_nor_the_other_reports():
    Path("pages/a.html").mkdir(parents=True)
    result = cli("judge", the_sum(), write("a.sh", ADD), "--pages", "pages", "--html", "r.html")
    assert (result.returncode, Path("r.html").exists()) == (2, True)
    assert "AC (accepted)" in result.out
    assert "error: cannot write pages/a.html" in result.err


def test_the_next_run_sweeps_up_after_kill_9(tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    marker = f"4.{os.getpid()}"
    env = os.environ | {"TMPDIR": str(temporary)}
    command = [*COMMAND, "judge", the_sum(), write("a.sh", f"sleep {marker}")]
    with subprocess.Popen(command, env=env, stderr=subprocess.DEVNULL) as run:
        wait_until(lambda: processes_with(f"sleep\0{marker}"))
        run.kill()
    assert os.listdir(temporary)
    assert cli("judge", "t", write("b.sh", ADD), env=env).returncode == 0
    assert not os.listdir(temporary)


@pytest.mark.parametrize(
    ("command", "given", "said"),
    [
        ("validate", "0\n0\n", "`read`, on 1.in, failed: ZeroDivisionError"),
        ("solve", "0\n0\n", "problem.py:12 in read"),
        ("solve", "1\n0\n", "the problem's code failed: KeyError"),
        ("show", "1\n0\n", "the problem's code failed: AttributeError"),
    ],
)
def test_a_crash_in_a_problems_code_is_named(command, given, said):
    tree(".", {"p/problem.py": PROBLEM, "1.in": given})
    result = cli(command, "p", "1.in")
    assert result.returncode == 3
    assert said in result.err


def test_fail_blames_the_line_at_fault():
    tree(".", {"p/problem.py": PROBLEM} | {f"in/{n}.in": f"{n}\n0\n" for n in (7, 8, 9)})
    files = cli_json("validate", "p", "in")[1]["files"]
    assert [file["faults"][0]["line"] for file in files] == [1, 1, 2]


def test_a_partial_is_a_family():
    write("p/problem.py", PROBLEM)
    families = cli_json("problems", "p")[1]["problems"][0]["families"]
    assert [(each["name"], each["description"]) for each in families] == [
        ("times-factor-2", "Multiples."),
        ("times-factor-3", "Multiples."),
    ]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = " + "[" * 5000 + "]" * 5000, "the limit is 16 levels"),
        ("[languages" + ".a" * 5000 + "]", "the limit is 16 levels"),
        ("#" * 300_000, "the limit is 256 KiB"),
    ],
    ids=["lists", "tables", "size"],
)
def test_a_config_file_past_a_limit_is_refused(text, said):
    env = os.environ | {"MAZEJUDGE_CONFIG": str(write("config.toml", text))}
    result = cli("judge", the_sum(), write("a.sh", ADD), env=env)
    assert (result.returncode, said in result.err) == (2, True)


def test_a_language_needs_only_run():
    config = write("config.toml", '[languages.mine]\nrun = ["bash", "{program}/{source}"]')
    env = os.environ | {"MAZEJUDGE_CONFIG": str(config)}
    assert cli("judge", the_sum(), write("a", ADD), "--language", "mine", env=env).returncode == 0
