"""Each of `verify`'s checks finds its fault, and an edit reruns only what it affects."""

import pytest

import mazejudge
from packages import NEW, VALIDATOR, cases, kattis, wrong_on
from support import cli, cli_json, tree, write

QUICK = NEW + "limits: {time_limit: 0.2}\n"
SPIN = "while :; do :; done"


def failed(result):
    return {check.name: " ".join(check.failures) for check in result.checks if check.failures}


def runs(result):
    return {check.name: check.ran for check in result.checks if check.ran}


def test_a_sound_package_passes_and_shows_its_gap():
    solutions = {
        "submissions/wrong_answer/w.sh": wrong_on(2),
        "submissions/run_time_error/r.sh": wrong_on(2, then="exit 1"),
        "submissions/time_limit_exceeded/t.sh": wrong_on(2, then=SPIN),
        "submissions/brute_force/b.sh": wrong_on(2, then="exit 1"),
        "submissions/rejected/x.sh": wrong_on(1),
        "submissions/other/d.sh": "# @EXPECTED_RESULTS@: WRONG-ANSWER, TIMELIMIT\necho 0",
    }
    package = kattis(solutions, NEW + "limits: {time_resolution: 0.25}")
    code, report = cli_json("verify", package)
    assert (code, report["ok"], len(report["solutions"])) == (0, True, 7)
    assert {check["status"] for check in report["checks"]} == {"ok", "skipped"}
    assert report["time_limit_seconds"] == report["suggested_time_limit_seconds"] == 0.25
    slow = report["fastest_too_slow"]
    assert (slow["path"], slow["cut_short"]) == ("time_limit_exceeded/t.sh", True)
    assert slow["cpu_seconds"] >= 0.25 * 1.5
    assert report["gap"] == pytest.approx(
        slow["cpu_seconds"] / report["slowest_accepted"]["cpu_seconds"], 0.01
    )
    assert "gap               at least" in cli("verify", package).out


@pytest.mark.parametrize(
    ("files", "check", "cause"),
    [
        ({"data/secret/1.in": "1  2\n"}, "inputs", "secret/1: format.sh rejects it: expected two"),
        (
            {"data/secret/7.in": "1 2\n", "data/secret/7.ans": "3"},
            "duplicates",
            "secret/1 and secret/7",
        ),
        ({"input_validators/format.sh": "exit 42"}, "validator", "accepts junk"),
        ({"data/invalid_input/fine.in": "1 1\n"}, "validator", "accepts invalid_input/fine"),
        ({"output_validator/v.sh": "exit 42"}, "checker", "accepts an empty output"),
        (
            {"output_validator/v.sh": "read n || exit 1; [ $n = $(cat $2) ]; exit $((42 + $?))"},
            "checker",
            "on an empty",
        ),
        (
            cases("data/invalid_output", "1 1") | {"data/invalid_output/1.out": "2"},
            "checker",
            "invalid_output/1",
        ),
        (
            cases("data/valid_output", "1 1") | {"data/valid_output/1.out": "3"},
            "answers",
            "valid_output/1",
        ),
        ({"data/sample/5.out": "11"}, "answers", "sample/5: token 1"),
        ({"submissions/accepted/w.sh": wrong_on(2)}, "solutions", "gets WA on secret/2"),
        ({"submissions/accepted/w.sh": "if"}, "solutions", "CE"),
        (
            {"submissions/wrong_answer/w.sh": wrong_on(99)},
            "solutions",
            "must get WA, but is accepted",
        ),
        (
            {"submissions/wrong_answer/w.sh": "read a b; echo 0; exit $((a == 2))"},
            "solutions",
            "gets RE",
        ),
        ({"submissions/time_limit_exceeded/w.sh": "echo 0"}, "solutions", "gets WA"),
        (
            {"submissions/submissions.yaml": "'*/{add,x}.sh':\n  secret/1*: {required: [WA]}"},
            "solutions",
            "on secret/1*",
        ),
        ({"submissions/submissions.yaml": "accepted: {message: hello}"}, "solutions", "'hello'"),
    ],
)
def test_one_fault_fails_one_check(files, check, cause):
    found = failed(mazejudge.verify(kattis(files, QUICK)))
    assert list(found) == [check]
    assert cause in found[check]


def test_a_tight_limit_fails_2025_09_and_is_a_warning_in_legacy():
    burn = {
        "submissions/accepted/b.py": "import time\nwhile time.process_time() < 0.3: pass\nprint(2)"
    }
    data = cases("data/secret", "1 1")
    assert list(failed(mazejudge.verify(kattis(burn, NEW, data), time_limit=0.5))) == ["time limit"]
    legacy = mazejudge.verify(kattis(burn, "", data, "old"), time_limit=0.5)
    assert (legacy.ok, legacy.checks[-1].status) == (True, "warning")
    assert legacy.suggested_time_limit_seconds == 2


def test_memory_that_runs_out_after_the_limit_is_still_too_slow():
    late = "import time\nwhile time.process_time() < 0.7: pass\nheld = b'x' * int(time.time() // 4)"
    config = "limits: {time_limit: 0.3, time_safety_margin: 9, memory: 200}"
    result = mazejudge.verify(kattis({"submissions/time_limit_exceeded/t.py": late}, config))
    assert (result.ok, result.solutions[1].verdict) == (True, "TLE")


def test_exit_codes():
    assert cli("verify", kattis({"submissions/accepted/w.sh": "echo 0"}, QUICK)).returncode == 1
    assert (
        cli("verify", kattis({"output_validator/v.sh": "exit 0"}, QUICK, root="b")).returncode == 3
    )
    assert cli("verify", "nowhere/").returncode == 2


def test_an_edit_reruns_only_what_it_affects():
    package = kattis({"submissions/wrong_answer/w.sh": wrong_on(2)}, QUICK)
    first = runs(mazejudge.verify(package))
    assert (first["inputs"], first["solutions"]) == (4, 8)
    assert runs(mazejudge.verify(package)) == {}
    write(package / "submissions/wrong_answer/w.sh", wrong_on(1))
    assert runs(mazejudge.verify(package)) == {"solutions": 4}
    tree(package, cases("data/secret", "10 4"))
    again = runs(mazejudge.verify(package))
    assert (again["inputs"], again["solutions"], "validator" in again) == (1, 2, False)
    write(package / "input_validators/format.sh", VALIDATOR + "\n")
    assert set(runs(mazejudge.verify(package))) == {"inputs", "validator"}
    assert runs(mazejudge.verify(package, cache=False)) == first


def test_a_validation_that_was_skipped_is_not_taken_for_a_pass():
    package = kattis({"data/secret/1.in": "01 2\n"}, QUICK)
    assert mazejudge.judge(package, package / "submissions").submissions[0].verdict == "AC"
    for _ in range(2):
        assert list(failed(mazejudge.verify(package))) == ["inputs"]


def test_what_a_plain_folder_cannot_show_is_not_called_ok():
    result = mazejudge.verify(tree("t", cases(".", "1 2", "2 2") | {"limits.txt": ""}))
    assert [check.name for check in result.checks if check.status == "ok"] == ["duplicates"]
    assert "limits.txt" in result.notes[0]
    assert "t passes the checks that could be run; not checked: inputs" in cli("verify", "t").out


def test_a_check_with_nothing_to_try_is_not_called_ok():
    files = {"input_validators/format.sh": "exit 43", "submissions/accepted/w.sh": "echo 0"}
    statuses = {each.name: each.status for each in mazejudge.verify(kattis(files, QUICK)).checks}
    assert (statuses["validator"], statuses["time limit"]) == ("skipped", "warning")
    package = kattis({"data/invalid_input/1.in": ""}, QUICK, root="bare")
    (package / "input_validators/format.sh").unlink()
    checks = {each.name: each for each in mazejudge.verify(package).checks}
    assert checks["validator"].warnings == ["the tests in data/invalid_input are not tried"]
