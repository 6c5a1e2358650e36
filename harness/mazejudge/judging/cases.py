"""Judges one case."""

import os
from dataclasses import replace
from typing import Any

from mazejudge.decoding import readable
from mazejudge.errors import JudgeError
from mazejudge.files import read_bytes
from mazejudge.judging.checking import output_fault
from mazejudge.judging.gate import Gate
from mazejudge.judging.results import CaseResult
from mazejudge.problem import Problem
from mazejudge.running.outcome import failure_of
from mazejudge.running.program import Runner
from mazejudge.running.streams import chunks, file_chunks
from mazejudge.testsets.case import ReadyCase
from mazejudge.verdict import Verdict

_KEPT_BYTES = 2048


def judge_case(
    runner: Runner, problem: Problem[Any] | None, case: ReadyCase, gate: Gate
) -> CaseResult:
    with gate:
        result = _run_case(runner, problem, case)
    if not runner.limits.is_close(result.cpu_seconds):
        return result
    with gate.alone():
        again = _run_case(runner, problem, case)
    # Noise only adds time, so the quicker run is the truer. But a wrong answer stays wrong.
    runs = sorted((result, again), key=lambda each: each.cpu_seconds)
    wrong = [each for each in runs if each.verdict not in (Verdict.AC, Verdict.TLE)]
    return replace((wrong or runs)[0], close=True)


def _run_case(runner: Runner, problem: Problem[Any] | None, case: ReadyCase) -> CaseResult:
    with runner.run(case.input_path) as (run, output):
        failure = failure_of(run, runner.limits, runner.program.language)
        verdict, message = failure or _check(problem, case, output)
        result = CaseResult(
            name=case.name,
            verdict=verdict,
            cpu_seconds=run.cpu_seconds,
            wall_seconds=run.wall_seconds,
            memory_mib=run.memory_mib,
            message=message,
            family=case.family,
            input_path=case.original_path or case.input_path,
            input_bytes=os.path.getsize(case.input_path),
            sample=case.is_sample,
        )
        if verdict is Verdict.AC:
            return result
        return replace(
            result,
            expected=readable(next(file_chunks(case.answer_path), b""), _KEPT_BYTES),
            actual=readable(os.pread(output, _KEPT_BYTES + 1, 0), _KEPT_BYTES),
            stderr=readable(run.stderr),
        )


def _check(problem: Problem[Any] | None, case: ReadyCase, output: int) -> tuple[Verdict, str]:
    def value() -> object:
        return problem and problem.parse(read_bytes(case.input_path))

    try:
        fault = output_fault(problem, value, file_chunks(case.answer_path), chunks(output))
        if fault is None:
            return Verdict.AC, ""
        if case.disputed_by and not output_fault(
            problem, value, [case.disputed_by], chunks(output)
        ):
            return (
                Verdict.JE,
                f"the output agrees with the reference, not the answer file ({fault})",
            )
    except (JudgeError, OSError) as error:
        return Verdict.JE, str(error)
    return Verdict.WA, fault
