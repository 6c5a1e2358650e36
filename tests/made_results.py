"""Results built by hand, so that reports are tested without running anything."""

import json
import re
from pathlib import Path
from random import Random

from mazejudge import CaseResult, Judgement, SubmissionResult, Verdict
from mazejudge.judging.ranking import ranked
from support import FIRE, write

ESCAPE = FIRE.samples[0]
HOSTILE = '</script><img src=x onerror="window.hit=1"><!--<script>&amp;\u202e\x1b[2J\x00\udcff'
HOSTILE_SHOWN = (
    r'</script><img src=x onerror="window.hit=1"><!--<script>&amp;\u202e\x1b[2J\x00\udcff'
)


def passed(name, **fields):
    usual = {"verdict": Verdict.AC, "cpu_seconds": 0.25, "memory_mib": 12, "input_bytes": 24}
    return CaseResult(name=name, **usual | fields)


def failed(name, given=ESCAPE, **fields):
    usual = {"verdict": Verdict.WA, "message": "token 1: expected 3, got 2"}
    usual |= {"expected": "3\n", "actual": "2\n"}
    if "input_path" not in fields:
        usual["input_path"] = str(write(f"inputs/{name}.in", given).resolve())
    return passed(name, **usual | fields)


def submission(contestant, *cases, **fields):
    verdict = next((case.verdict for case in cases if case.verdict != "AC"), Verdict.AC)
    usual = {"path": f"entries/{contestant}/main.py", "language": "python", "verdict": verdict}
    usual |= {"time_limit_seconds": 1, "memory_limit_mib": 256}
    return SubmissionResult(contestant=contestant, cases=cases, **usual | fields)


def judgement(*submissions, **fields):
    names = tuple(sorted({case.name for each in submissions for case in each.cases}))
    usual = {"problem": "fire", "case_names": names, "case_count": len(names)}
    usual |= {"sandbox": True, "time_scale": 1}
    return Judgement(submissions=ranked(submissions), **usual | fields)


def contest(size, tests):
    """Every submission runs every test. Each third one fails a test."""
    rng = Random(0)
    names = [f"{number:03}" for number in range(1, tests + 1)]
    failures = [failed(name) for name in names]

    def cases(index):
        for at, name in enumerate(names):
            used = {"cpu_seconds": rng.random(), "memory_mib": 256 * rng.random()}
            fails = index % 3 == 2 and at == index % tests
            yield failures[at] if fails else passed(name, input_bytes=(at + 1) ** 3, **used)

    return judgement(*(submission(f"student{index}", *cases(index)) for index in range(size)))


def hostile_judgement():
    texts = dict.fromkeys(("message", "expected", "actual", "stderr", "worker", "family"), HOSTILE)
    path = str(write("hostile.in", HOSTILE.encode(errors="surrogateescape")).resolve())
    return judgement(
        submission(HOSTILE, failed(HOSTILE, input_path=path, **texts), language=HOSTILE),
        submission("broken", verdict=Verdict.CE, message=HOSTILE),
        problem=HOSTILE,
        notes=(HOSTILE,),
        skipped=(HOSTILE,),
    )


def embedded_data(path):
    return json.loads(re.search(r'id="data">(.*?)</script>', Path(path).read_text())[1])
