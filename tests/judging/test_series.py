"""A case that is started early gets its own verdict, and never runs beside another."""

import os
from pathlib import Path

import pytest

import mazejudge
from mazejudge.running.isolation import NO_SANDBOX
from mazejudge.running.limits import Limits
from mazejudge.running.sandbox import Sandbox, request
from support import needs, tree, verdicts, wait_until, write

OBEYS = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
int main() {
    char order, log[999];
    int number;
    scanf("%c %d %s", &order, &number, log);
    FILE *file = fopen(log, "a");
    if (file) fprintf(file, "%d ", number), fclose(file);
    if (order == 'R') abort();
    if (order == 'S') sleep(20);
    while (order == 'T' || (order == 'C' && clock() < 0.34 * CLOCKS_PER_SEC)) {}
    printf("%d\n", number + (order == 'W'));
}
"""


def judged(orders, **options):
    needs("c")
    for number, order in enumerate(orders):
        given = f"{order} {number} {Path('log').resolve()}\n"
        tree("t", {f"{number}.in": given, f"{number}.ans": f"{number}\n"})
    return mazejudge.judge("t", write("a.c", OBEYS), **options).submissions[0]


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_case_keeps_its_own_verdict(jobs):
    orders = "AAAWAAARAAATAAACAAAWRAAA"
    names = {"A": "AC", "C": "AC", "W": "WA", "R": "RE", "T": "TLE"}
    result = judged(orders, run_all=True, time_limit=0.4, jobs=jobs)
    assert verdicts(result).split() == [names[order] for order in orders]
    assert [case.close for case in result.cases] == [order == "C" for order in orders]


def test_a_failure_ends_the_case_that_was_started_after_it():
    result = judged("AAAWSA", jobs=1, time_limit=30, sandbox=False)
    assert verdicts(result) == "AC AC AC WA"
    assert Path("log").read_text().split() in (list("0123"), list("01234"))


def test_a_close_case_is_repeated_before_the_next_one_counts():
    result = judged("AAACA", jobs=1, time_limit=0.4, sandbox=False)
    assert verdicts(result) == "AC AC AC AC AC"
    assert Path("log").read_text().split() in (list("012334"), list("0123434"))


def test_the_following_run_starts_unasked_and_is_dropped_for_another():
    here = Path.cwd()
    script = f'read word; echo "$word"; : > {here}/"$word"; [ "$word" != endless ] || exec sleep 20'
    message = request(["/bin/sh", "-c", script], Limits(cpu_seconds=30, memory_mib=64))
    with Sandbox(NO_SANDBOX).box(environment={"PATH": os.defpath}) as box:

        def printed(given, following=None):
            with box.run(message, given, following) as (run, output):
                assert run.succeeded
                return os.pread(output, 99, 0)

        assert printed(b"one\n", b"two\n") == b"one\n"
        wait_until(Path("two").exists)
        Path("two").unlink()
        assert printed(b"two\n", b"endless\n") == b"two\n"
        assert not Path("two").exists()
        wait_until(Path("endless").exists)
        assert printed(b"three\n", "no such file") == b"three\n"
        assert not box.runs_ahead
