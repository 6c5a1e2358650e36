"""`verify` beside Kattis's `verifyproblem`: python benchmarks/verifying.py PACKAGE...

Both get two workers and start with nothing compiled. `verifyproblem` (PyPI problemtools) must be on
the PATH, and runs the packages' programs unconfined. Its statement checks are left out.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from common import MAZEJUDGE, report, workspace

PARTS = ["config", "validators", "data", "submissions"]


def timed_output(*command: str | Path) -> tuple[float, str]:
    started = time.perf_counter()
    output = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout
    return time.perf_counter() - started, output


if __name__ == "__main__":
    totals = [0.0, 0.0, 0.0]
    print(f"{'package':16}{'ours':>8}{'again':>8}{'peer':>8}  solutions as expected")
    for package in map(os.path.abspath, sys.argv[1:]):
        with workspace():
            (ours, text), (again, _) = (
                timed_output(MAZEJUDGE, "verify", package, "-j2", "--json") for _ in range(2)
            )
            peer, log = timed_output("verifyproblem", package, "-j", "2", "-p", *PARTS)
        run = [each for each in json.loads(text)["solutions"] if each["verdict"]]
        peer_errors = len(re.findall("(?m)^ERROR", log))
        agreed = sum(each["status"] == "ok" for each in run)
        print(
            f"{os.path.basename(package):16}{ours:8.1f}{again:8.1f}{peer:8.1f}  ours {agreed} of "
            f"{len(run)}; the peer {log.count(' OK: ')}, with {peer_errors} errors",
            flush=True,
        )
        totals = [sum(pair) for pair in zip(totals, (ours, again, peer), strict=True)]
    print(f"{'all':16}" + "".join(f"{total:8.1f}" for total in totals))
    report("ours over verifyproblem", totals[0] / totals[2])
