"""Runs a solution on one input under a problem's rules, and gives the verdict."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from mazejudge.errors import JudgeError
from mazejudge.judging.opinion import Opinion
from mazejudge.judging.rules import Rules
from mazejudge.running.compiler import write_files
from mazejudge.running.limits import MIB
from mazejudge.running.outcome import failure_of
from mazejudge.running.program import Runner
from mazejudge.running.sandbox import SCRATCH_MIB, Run
from mazejudge.running.streams import Content, content_bytes, left_file
from mazejudge.verdict import Verdict

if TYPE_CHECKING:
    from mazejudge.programs.desks import Desk

KEPT_BYTES = 4096
_SILENT = Opinion()


class Attempt(NamedTuple):
    run: Run
    verdict: Verdict
    message: str = ""
    output: bytes = b""
    """Its start, if it failed."""
    opinion: Opinion = _SILENT


def attempt(
    runner: Runner, rules: Rules, given: Content, answer: Content, other: bytes | None = None
) -> Attempt:
    """A broken checker or interactor is JE. So is an output that only `other` would accept."""
    if rules.is_plain:
        return _one_pass(runner, rules, given, answer, other, None)
    from mazejudge.programs.protocols import desk_of

    # One desk for all passes, since the feedback folder lasts from one to the next.
    judge = rules.interactor or (rules.programs[0] if rules.passes > 1 else None)
    runs: list[Run] = []
    with desk_of(judge) if judge else nullcontext() as desk:
        for _ in range(rules.passes):
            with working_folder(runner, rules, given) as prepared:
                result = _one_pass(prepared, rules, given, answer, other, desk)
            runs.append(result.run)
            result = result._replace(run=_costliest(runs))
            if result.verdict is not Verdict.AC or result.opinion.next_input is None:
                return result
            given = result.opinion.next_input
    return Attempt(result.run, Verdict.JE, f"the checker wants more than {rules.passes} passes")


def _one_pass(
    runner: Runner,
    rules: Rules,
    given: Content,
    answer: Content,
    other: bytes | None,
    desk: "Desk | None",
) -> Attempt:
    if desk and rules.interactor:
        from mazejudge.judging.interaction import interact

        return interact(runner, rules, desk, given, answer)
    with runner.run(b"" if rules.input_file else given, rules.arguments) as (run, file):
        output: Content = file
        if rules.output_file:
            most = runner.limits.output_mib * MIB
            output = left_file(runner.box.scratch, rules.output_file, most + 1) or b""
            run = replace(run, stopped_for="output") if len(output) > most else run
        failure = failure_of(run, runner.limits, runner.program.language)
        opinion = _SILENT
        if failure is None:
            try:
                opinion = _opinion(rules, desk, given, answer, output)
                if opinion.fault is None:
                    return Attempt(run, Verdict.AC, opinion=opinion)
                failure = Verdict.WA, opinion.fault
                if other and not rules.check(given, other, output).fault:
                    cause = "the output agrees with the reference, not the answer file"
                    failure = Verdict.JE, f"{cause} ({opinion.fault})"
            except (JudgeError, OSError) as error:
                failure = Verdict.JE, str(error)
        head = output if isinstance(output, bytes) else os.pread(file, KEPT_BYTES + 1, 0)
        return Attempt(run, *failure, head[: KEPT_BYTES + 1], opinion)


def _opinion(
    rules: Rules, desk: "Desk | None", given: Content, answer: Content, output: Content
) -> Opinion:
    if desk:
        from mazejudge.programs.protocols import checker_opinion

        return checker_opinion(desk, given, answer, output)
    opinion = rules.check(given, answer, output)
    if opinion.next_input is not None:
        raise JudgeError("the checker wrote nextpass.in, but the problem is not multi-pass")
    return opinion


@contextmanager
def working_folder(runner: Runner, rules: Rules, given: Content) -> Iterator[Runner]:
    """A new box if files go in or out: the usual one's folder is out of our reach."""
    if not rules.uses_folder:
        yield runner
        return
    files = dict(rules.files)
    if rules.input_file:
        files[rules.input_file] = content_bytes(given)
    program, limits, sandbox = runner.program, runner.limits, runner.sandbox
    room = SCRATCH_MIB + limits.output_mib + sum(map(len, files.values())) // MIB
    with program.box(sandbox, limits, scratch_mib=room, keeps_scratch=True) as box:
        write_files(files, box.scratch)
        yield Runner(program, limits, box, sandbox)


def _costliest(runs: list[Run]) -> Run:
    """The limits apply to each pass."""
    return replace(
        runs[-1],
        cpu_seconds=max(run.cpu_seconds for run in runs),
        wall_seconds=max(run.wall_seconds for run in runs),
        memory_mib=max(run.memory_mib for run in runs),
    )
