"""What a cluster adds to a job, and from that how many workers one host can feed.

A job is one submission on 100 tiny tests, compiled before. The scheduler and one worker run on
loopback; the baseline is `judge -j1` without them.
"""

import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import psutil

import mazejudge
from common import HERE, medians, report, workspace

JOBS = 40
QUIET = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--host", "127.0.0.1"]


def start(stack: ExitStack, *arguments: str) -> psutil.Process:
    command = [sys.executable, "-m", "dask", *arguments, *QUIET]
    process = stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
    stack.callback(process.kill)
    return psutil.Process(process.pid)


def judge(cluster: str | None) -> None:
    result = mazejudge.judge("tests", "class", jobs=1, cache=False, cluster=cluster)
    assert {each.verdict for each in result.submissions} == {"AC"}


if __name__ == "__main__":
    with workspace(), ExitStack() as stack:
        mazejudge.generate("falling-walls", "tests", family="random", count=100, size=20)
        Path("class").mkdir()
        for number in range(JOBS):
            Path(f"class/{number}.cpp").write_text((HERE / "contestant_walls.cpp").read_text())
        scheduler, file = (
            start(stack, "scheduler", "--port", "0", "--scheduler-file", "at.json"),
            Path("at.json"),
        )
        while not (file.exists() and file.read_text().strip().endswith("}")):
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        start(stack, "worker", address, "--no-nanny", "--nthreads", "1")
        seconds = medians({"here": lambda: judge(None), "there": lambda: judge(address)}, rounds=3)
        before = time.process_time(), sum(scheduler.cpu_times()[:2])
        judge(address)
        host = (time.process_time() - before[0]) / JOBS
        scheduling = (sum(scheduler.cpu_times()[:2]) - before[1]) / JOBS
        print("Milliseconds a job")
        report("on this machine", seconds["here"] / JOBS * 1000)
        report("through the cluster", seconds["there"] / JOBS * 1000)
        report("CPU time of the host", host * 1000)
        report("CPU time of the scheduler", scheduling * 1000)
        print("Worker cores that one host can feed")
        report("with these jobs", seconds["there"] / JOBS / max(host, scheduling))
        report(
            "with jobs of half a second, the longest that a slice runs", 0.5 / max(host, scheduling)
        )
