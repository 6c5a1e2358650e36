"""Runs a solution against an interactor. The verdict does not depend on which ends first.

We hold the pipes' spare ends, so neither side gets SIGPIPE, and the interactor cannot tell that the
solution has ended until we let it. If the solution failed, the interactor first works through all
that it was sent. If it rejects that, the verdict is WA; if it waits for more, it is the failure.
"""

import os
import select
import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mazejudge.base.errors import JudgeError
from mazejudge.checking.conversation_clock import TICK_SECONDS, ConversationClock
from mazejudge.checking.protocols import (
    TESTLIB_OUTPUT,
    accepting_codes,
    interactor_arguments,
    result_of,
)
from mazejudge.checking.recording import FROM_INTERACTOR, FROM_SOLUTION, Recording
from mazejudge.checking.results import JudgedRun
from mazejudge.checking.rules import Rules
from mazejudge.model.program import Program
from mazejudge.model.verdict import Verdict
from mazejudge.running.built import Runner
from mazejudge.running.idleness import IdleWatch
from mazejudge.running.limits import MIB
from mazejudge.running.outcome import failure_of
from mazejudge.running.pool import ProgramPool, Workspace
from mazejudge.running.sandbox import Run, request
from mazejudge.running.streams import Content

_POLL_SECONDS = 0.002


def interact(
    runner: Runner,
    rules: Rules,
    pool: ProgramPool,
    workspace: Workspace,
    given: Content,
    answer: Content,
    recording: Recording | None = None,
) -> JudgedRun:
    conversation = _Conversation(runner, workspace, recording)
    run, its_run = conversation.hold(
        rules.arguments, interactor_arguments(workspace, given, answer)
    )
    if conversation.clock.is_still_asking:
        spent = f"the interactor had spent {conversation.clock.answering_seconds:g} s answering"
        return JudgedRun(
            run, Verdict.TLE, f"stopped after {run.wall_seconds:.0f} s, still asking when {spent}"
        )
    failure = failure_of(run, runner.limits, runner.program.language)
    if failure and failure[0] is Verdict.JE:
        return JudgedRun(run, *failure)
    if its_run.stopped_for == "request":
        cause = f"it was still running {workspace.program.seconds:g} s after the solution had ended"
        return JudgedRun(
            run, Verdict.JE, f"the interactor {workspace.program.path} is broken: {cause}"
        )
    if failure and conversation.waited_for_more and not its_run.stopped_for:
        return JudgedRun(run, *failure)
    try:
        check = result_of(workspace, its_run, "interactor")
        if not (check.fault or failure) and rules.checkers:
            check = rules.check(given, answer, workspace.left(TESTLIB_OUTPUT) or b"", pool)
    except JudgeError as error:
        return JudgedRun(run, Verdict.JE, str(error))
    if check.fault:
        return JudgedRun(run, Verdict.WA, check.fault, check=check)
    return JudgedRun(run, *(failure or (Verdict.AC, "")), check=check)


def transcript(runner: Runner, pool: ProgramPool, interactor: Program, given: Content) -> bytes:
    """What a testlib interactor writes for the checker. With the reference, that is the answer."""
    with pool.workspace(interactor) as workspace:
        arguments = interactor_arguments(workspace, given, b"")
        run, its_run = _Conversation(runner, workspace).hold((), arguments)
        failure = failure_of(run, runner.limits, runner.program.language)
        if fault := (failure and failure[1]) or result_of(workspace, its_run, "interactor").fault:
            raise JudgeError(f"the reference fails against {interactor.path}: {fault}")
        return workspace.left(TESTLIB_OUTPUT) or b""


class _Conversation:
    def __init__(
        self, runner: Runner, workspace: Workspace, recording: Recording | None = None
    ) -> None:
        self._recording = recording
        self._runner = runner
        self._desk = workspace
        self._open: list[int] = []
        self.waited_for_more = False
        self.clock = ConversationClock(
            runner.box, workspace.box, runner.limits.wall_seconds, workspace.program.seconds
        )
        self._stopped_for: str | None = None

    def hold(self, solution_arguments: tuple[str, ...], arguments: list[str]) -> tuple[Run, Run]:
        """The runs of the solution and of the interactor."""
        runner, workspace = self._runner, self._desk
        try:
            (queries, asking), (replies, replying) = (
                self._pipe(FROM_SOLUTION),
                self._pipe(FROM_INTERACTOR),
            )
            workspace.box.start(workspace.request(arguments, wall_us=0), [queries, replying])
            self._close(replying)
            command = [*runner.command, *solution_arguments]
            runner.box.start(request(command, runner.limits, wall_us=0), [replies, asking])
            if self._wait([runner.box, workspace.box]) == [runner.box]:
                run = self._solutions_run()
                return run, self._finish_interactor(run, queries, asking, replies)
            its_run = workspace.box.finish()
            return self._finish_solution(its_run, queries), its_run
        finally:
            for descriptor in self._open:
                os.close(descriptor)

    def _wait(self, files: list[Any]) -> list[Any]:
        """Until one of them is ready. The solution is stopped if its time runs out meanwhile."""
        while not (ready := _ready(files, TICK_SECONDS)):
            if self._stopped_for is None and (reason := self._stop_reason()):
                self._stopped_for = reason
                self._runner.box.stop()
        return ready

    def _stop_reason(self) -> str | None:
        return "wall" if self._recording and self._recording.is_over else self.clock.stop_reason()

    def _solutions_run(self) -> Run:
        run = self._runner.box.finish()
        return replace(run, stopped_for=self._stopped_for) if run.stopped_for == "request" else run

    def _finish_solution(self, its_run: Run, queries: int) -> Run:
        box, room = self._runner.box, self._runner.limits.output_mib * MIB
        accepting = accepting_codes(self._desk.program)
        if its_run.exit_code not in accepting or its_run.signal or its_run.stopped_for:
            box.stop()
            return replace(box.finish(), stopped_for=None)
        while box not in self._wait([box, queries]):
            if (room := room - len(os.read(queries, 1 << 16))) < 0:
                box.stop()
                return replace(box.finish(), stopped_for="output")
        return self._solutions_run()

    def _finish_interactor(self, run: Run, queries: int, asking: int, replies: int) -> Run:
        box, runner = self._desk.box, self._runner
        deadline, watch = time.monotonic() + self._desk.program.seconds, IdleWatch(box.pid)
        if not failure_of(run, runner.limits, runner.program.language):
            self._close(asking)
        watched: list[Any] = [box, replies]
        while box not in (ready := _ready(watched, _POLL_SECONDS)):
            if time.monotonic() > deadline or self.clock.is_still_asking:
                box.stop()
                break
            if ready:
                if not os.read(replies, 1 << 16):
                    watched.remove(replies)
            elif (
                asking in self._open and watch.is_idle() and not _ready([box, queries, *watched], 0)
            ):
                self.waited_for_more = True
                self._close(asking)
        return box.finish()

    def _pipe(self, speaker: str) -> tuple[int, int]:
        ends = self._recording.pipe(speaker) if self._recording else os.pipe()
        self._open += ends
        with suppress(OSError):
            os.fchmod(ends[0], 0o666)  # So that another user id can open /dev/stdin.
        return ends

    def _close(self, descriptor: int) -> None:
        self._open.remove(descriptor)
        os.close(descriptor)


def _ready(files: list[Any], seconds: float | None) -> list[Any]:
    """Like `select`, which cannot take descriptors above 1023."""
    poll = select.poll()
    for file in files:
        poll.register(file, select.POLLIN)
    ready = {number for number, _ in poll.poll(None if seconds is None else seconds * 1000)}
    return [file for file in files if (file if isinstance(file, int) else file.fileno()) in ready]
