"""Judges one case."""

import os
from dataclasses import replace

from mazejudge.decoding import readable
from mazejudge.judging.attempt import attempt
from mazejudge.judging.gate import Gate
from mazejudge.judging.results import CaseResult
from mazejudge.judging.rules import Rules
from mazejudge.running.compiler import Compiler
from mazejudge.running.program import Runner
from mazejudge.running.streams import file_chunks
from mazejudge.testsets.case import ReadyCase
from mazejudge.verdict import Verdict

_KEPT_BYTES = 2048


def judge_case(
    runner: Runner, rules: Rules, case: ReadyCase, gate: Gate, compiler: Compiler
) -> CaseResult:
    with gate:
        result = _run_case(runner, rules, case)
        if result.verdict is Verdict.RE:
            compiler.self_test(runner.program.language)
    if not runner.limits.is_close(result.cpu_seconds):
        return result
    with gate.alone():
        again = _run_case(runner, rules, case)
    # Noise only adds time, so the quicker run is the truer. But a wrong answer stays wrong.
    runs = sorted((result, again), key=lambda each: each.cpu_seconds)
    wrong = [each for each in runs if each.verdict not in (Verdict.AC, Verdict.TLE)]
    return replace((wrong or runs)[0], close=True)


def _run_case(runner: Runner, rules: Rules, case: ReadyCase) -> CaseResult:
    run, verdict, message, output, opinion = attempt(
        runner, rules, case.input_path, case.answer_path, case.disputed_by
    )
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
        score=opinion.score,
        share=opinion.share,
        feedback=opinion.feedback,
    )
    if verdict is Verdict.AC:
        return result
    return replace(
        result,
        expected=readable(next(file_chunks(case.answer_path), b""), _KEPT_BYTES),
        actual=readable(output, _KEPT_BYTES),
        stderr=readable(run.stderr),
    )
