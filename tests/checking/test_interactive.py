"""Interactive and multi-pass problems. No verdict may depend on which side ends first."""

import pytest

import mazejudge
from mazejudge import Program
from packages import NEW, kattis
from support import judged, needs, run_source, tree, verdicts, write

# It answers "ask" with the secret, up to 1000 times, and wants that secret back.
INTERACTOR = r"""
#include <stdio.h>
#include <string.h>
int main(int count, char **words) {
    char secret[99], said[99];
    if (fscanf(fopen(words[1], "r"), "%98s", secret) != 1) return 1;
    for (int asked = 0; scanf("%98s", said) == 1 && asked < 1000; asked++) {
        if (strcmp(said, "ask")) return strcmp(said, secret) ? 43 : 42;
        printf("%s\n", secret);
        fflush(stdout);
    }
    return 43;
}
"""
CONFIG = NEW + "type: interactive\nlimits: {time_limit: 0.2, validation_time: 1, output: 1}"


def talking(count=1, validator=("v.c", INTERACTOR)):
    needs("c")
    data = {f"data/secret/{n}.{suffix}": f"{n}\n" for n in range(count) for suffix in ("in", "ans")}
    return kattis({f"output_validator/{validator[0]}": validator[1]}, CONFIG, data)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("echo ask; read n </dev/stdin; echo $n >/dev/stdout", "AC"),
        ("echo ask; read n; echo $n; cat", "AC"),
        ("echo ask; read n; echo $n; exit 1", "RE"),
        ("echo ask; read n; echo $n; while :; do :; done", "TLE"),
        ("echo ask; read n; echo $n; yes", "OLE"),
        ("echo ask; read n; exit 1", "RE"),
        ("printf as; exit 1", "RE"),
        ("echo ask", "WA"),
        ("echo bad; while :; do :; done", "WA"),
        ("yes ask", "WA"),
        ("read n", "TLE"),
    ],
)
def test_verdicts(source, verdict):
    assert judged(talking(), "a.sh", source).verdict == verdict


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ('puts("bad"); fflush(stdout); if (getchar() == EOF) abort();', "WA"),
        ('puts("bad"); fflush(stdout); abort();', "WA"),
        ("abort();", "RE"),
    ],
)
def test_the_same_verdict_100_times_of_100(body, verdict):
    source = f"#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {body} }}"
    assert verdicts(judged(talking(100), "a.c", source, run_all=True)).split() == [verdict] * 100


def test_full_pipes_and_a_missing_flush_end_without_a_judge_error():
    endless = ("v.c", INTERACTOR.replace("asked < 1000", "1"))
    assert judged(talking(validator=endless), "a.sh", "yes ask").verdict == "TLE"
    unflushed = '#include <stdio.h>\nint main() { puts("ask"); return getchar(); }'
    assert judged(talking(), "a.c", unflushed).verdict == "TLE"


@pytest.mark.parametrize(
    "validator", ["exit 0", "kill -SEGV $$", "sleep 99", "while :; do :; done"]
)
def test_a_broken_interactor_is_a_judge_error(validator):
    assert (
        judged(talking(validator=("v.sh", validator)), "a.sh", "read n || exit 1").verdict == "JE"
    )


def test_a_slow_interactor_is_not_held_against_the_solution():
    slow = write("i.py", "import time\nwhile time.process_time() < 1.4: pass\nprint(1)\ninput()")
    assert run_source("a.sh", "read n; echo $n", interactor=slow, time_limit=0.05).verdict == "AC"


def test_an_interactor_that_closes_its_output_is_heard():
    interactor = write("i.sh", "echo 1; echo 2; exec >&-; read n; [ $n = 2 ]")
    assert run_source("a.sh", "wc -l", interactor=interactor).verdict == "AC"


def test_a_testlib_interactor_hands_over_to_the_checker():
    programs = {
        "interactor": Program(write("i.sh", "cat $1; read sum; echo $sum > $2")),
        "checker": write("c.sh", "cmp -s $2 $3"),
    }
    assert run_source("a.sh", "read a b; echo $((a + b))", **programs).verdict == "AC"
    assert run_source("a.sh", "read a b; echo $((a - b))", **programs).verdict == "WA"


TWO_PASSES = """read said
if [ ! -f $3seen ]; then touch $3seen; echo decode $said > $3nextpass.in; exit 42; fi
[ "$said" = "$(cat $2)" ] && exit 42; exit 43"""


@pytest.mark.parametrize("kind", ["multi-pass", "[multi-pass, interactive]"])
def test_passes_share_feedback_and_nothing_else(kind):
    validator = ("cat $1; " if "interactive" in kind else "") + TWO_PASSES
    data = {"data/secret/1.in": "encode 7\n", "data/secret/1.ans": "7\n"}
    config = NEW + f"type: {kind}\nlimits: {{time_limit: 1}}"
    package = kattis({"output_validator/v.sh": validator}, config, data)
    honest = "read step n; [ $step = encode ] && echo $((n + 1)) || echo $((n - 1))"
    assert judged(package, "a.sh", honest).verdict == "AC"
    smuggler = "read step n; [ $step = encode ] && echo $n > kept; cat kept || echo 0"
    assert judged(package, "a.sh", smuggler).verdict == "WA"
    tree(package, {"output_validator/v.sh": validator.replace("touch $3seen;", "")})
    assert "more than 2 passes" in mazejudge.judge(package, "a.sh").submissions[0].message
