"""Behaviour of the API that no signature shows."""

from dataclasses import replace
from random import Random

import pytest
from released_surface import DATA, RIGHT, WRONG

import mazejudge
from mazejudge import JudgeError, Program
from support import cli_json, tree, verdicts, write

KATTIS_CASES = (
    "sample/01-sample-1",
    "secret/01-small/02-near",
    "secret/02-all/02-near",
    "secret/02-all/03-near",
)

NESTED = """
from mazejudge import Family, Problem, Program, Recipe

DOUBLE, MAKE = Program("tools/double.sh"), Program("tools/make.sh", "{size}")


def wrapped(rng, size):
    return MAKE(rng, size)


PROBLEM = Problem(
    name="nested",
    time_limit_seconds=1,
    memory_limit_mib=64,
    solve=lambda text: DOUBLE(text),
    check=lambda text, _, actual: None if DOUBLE(text).split() == actual.split() else "differs",
    families=[Family(wrapped, 1, 999)],
    standard_set=[Recipe("wrapped", 7), Recipe("wrapped", 500)],
)
"""


def nested(double="read n; echo $((2 * n))"):
    files = {"problem.py": NESTED, "tools/double.sh": double, "tools/make.sh": "echo $1"}
    return tree("elsewhere/nested", files)


def test_released_loaded_package_keeps_its_tests():
    problem = mazejudge.load_problem(DATA / "exports/kattis")
    judgement = mazejudge.judge(problem, WRONG)
    assert (judgement.case_names, judgement.submissions[0].score) == (KATTIS_CASES, 40)


def test_released_replace_keeps_a_packages_tests():
    problem = mazejudge.load_problem(DATA / "exports/kattis")
    judgement = mazejudge.judge(replace(problem, time_limit_seconds=7), [RIGHT, WRONG])
    right, wrong = judgement.submissions
    assert judgement.case_names == KATTIS_CASES
    assert (right.verdict, wrong.verdict) == ("AC", "WA")


def test_released_replace_changes_a_limit_that_the_package_states():
    problem = mazejudge.load_problem(DATA / "exports/domjudge.zip")
    (result,) = mazejudge.judge(replace(problem, time_limit_seconds=7), RIGHT).submissions
    assert (verdicts(result), result.time_limit_seconds) == ("AC AC AC", 7)


def test_released_program_is_callable_by_itself():
    write("double.sh", "read n; echo $(($1 * n))")
    assert Program("double.sh", 2)("21\n") == "42\n"
    seed = Random(1).getrandbits(31)
    write("echo.sh", 'echo "$@"')
    assert Program("echo.sh")(Random(1), 5) == f"{seed} 5\n"
    assert Program("echo.sh", "n={size}")(Random(1), 5) == f"n=5 {seed}\n"
    with pytest.raises(JudgeError):
        Program(write("crash.sh", "exit 1"))("")


@pytest.mark.parametrize("sandbox", [True, False])
def test_released_program_is_callable_from_a_problems_functions(sandbox):
    problem = mazejudge.load_problem(nested())
    assert problem.answer("21\n") == "42\n"
    judgement = mazejudge.judge(problem, [RIGHT, WRONG], sandbox=sandbox)
    assert [verdicts(each) for each in judgement.submissions] == ["AC AC", "AC WA"]
    assert judgement.sandbox is sandbox
    failure = mazejudge.stress(problem, write("one.sh", "echo 1"), seed=1, sandbox=sandbox).failure
    assert int(failure.expected) == 2 * int(failure.input)


def test_released_program_in_a_function_follows_the_calls_sandbox():
    outside = write("factor", "2\n").resolve()
    folder = nested(f"read n; read factor < '{outside}' && echo $((factor * n))")
    with pytest.raises(JudgeError):
        mazejudge.judge(folder, RIGHT)
    assert verdicts(mazejudge.judge(folder, RIGHT, sandbox=False).submissions[0]) == "AC AC"
    assert cli_json("solve", folder, "--no-sandbox", stdin=b"21\n")[1]["answer"] == "42\n"
