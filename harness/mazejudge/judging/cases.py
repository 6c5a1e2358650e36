"""Judges one case."""

import os
from dataclasses import replace

from mazejudge.base.files import file_chunks
from mazejudge.base.text import readable
from mazejudge.checking.judged_run import judge_run
from mazejudge.checking.results import JudgedRun
from mazejudge.checking.rules import Rules
from mazejudge.judging.timing_lock import TimingLock
from mazejudge.model.results import CaseResult
from mazejudge.model.verdict import Verdict
from mazejudge.running.built import BuiltProgram, Runner
from mazejudge.running.context import RunContext
from mazejudge.testsets.case import TestCase

_KEPT_BYTES = 2048
SOURCE_MARK = "\0source\0"
"""Stands for the file's name, since a stored result serves files of any name."""


def judge_case(
    runner: Runner, rules: Rules, case: TestCase, lock: TimingLock, context: RunContext
) -> CaseResult:
    files = case.input_path, case.answer_path, case.disputed_by
    with lock:
        judged = judge_run(runner, rules, context.pool, *files)
        if judged.verdict is Verdict.RE:
            context.compiler.self_test(runner.program.language)
    if judged.is_doubtful:
        with lock.alone():
            judged = judged.settled_by(judge_run(runner, rules, context.pool, *files))
    return _case_result(case, judged, runner.program)


def _case_result(case: TestCase, judged: JudgedRun, program: BuiltProgram) -> CaseResult:
    run, verdict, check = judged.run, judged.verdict, judged.check

    def own_paths(text: str) -> str:
        """A traceback would otherwise show a contestant where the host keeps its cache."""
        text = text.replace(f"{program.folder}/{program.source_name}", SOURCE_MARK)
        return text.replace(f"{program.folder}/", "")

    result = CaseResult(
        name=case.name,
        verdict=verdict,
        cpu_seconds=run.cpu_seconds,
        wall_seconds=run.wall_seconds,
        memory_mib=run.memory_mib,
        message=judged.message if verdict is Verdict.JE else own_paths(judged.message),
        note=check.note,
        close=judged.close,
        stopped_for=run.stopped_for or ("signal" if run.is_disturbed else None),
        family=case.family,
        input_path=case.shown_path,
        input_bytes=os.path.getsize(case.input_path),
        sample=case.is_sample,
        score=check.score,
        share=check.share,
        feedback=check.feedback,
    )
    if verdict is Verdict.AC:
        return result
    return replace(
        result,
        expected=readable(next(file_chunks(case.answer_path), b""), _KEPT_BYTES),
        actual=readable(judged.output, _KEPT_BYTES),
        stderr=own_paths(readable(run.stderr)),
    )
