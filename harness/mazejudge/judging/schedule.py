"""Runs submissions over a suite on several threads, which mostly wait for their launchers.

Each thread takes a submission of its own. When none is left, it helps with one under way.
"""

import math
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import replace

from mazejudge.errors import MazejudgeError
from mazejudge.judging.cases import judge_case
from mazejudge.judging.gate import Gate
from mazejudge.judging.results import CaseResult, SubmissionResult
from mazejudge.judging.submissions import Submission
from mazejudge.judging.suite import Suite
from mazejudge.progress import Progress
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.limits import MIB, LimitOptions, Limits
from mazejudge.running.program import Program
from mazejudge.verdict import Verdict


class Job:
    """One submission on its way through the suite. Several threads may `work` on it."""

    def __init__(self, submission: Submission, suite: Suite, limits: Limits, run_all: bool) -> None:
        self.submission = submission
        self.limits = limits
        self.program: Program | None = None
        self._suite = suite
        self._run_all = run_all
        self._lock = threading.Lock()
        self._next = 0
        self._end = len(suite.cases)
        self._results: dict[int, CaseResult] = {}
        self._refusal: tuple[Verdict, str] | None = None

    @property
    def cases_settled(self) -> int:
        total = len(self._suite.cases)
        return min(total, len(self._results) + total - self._end)

    def work(self, compiler: Compiler, gate: Gate) -> None:
        with self._lock:
            if self.program is None and self._refusal is None:
                with gate:
                    self._compile(compiler)
        if self.program is None or (index := self._take()) is None:
            return
        try:
            with self.program.runner(compiler.sandbox, self.limits) as runner:
                while index is not None:
                    result = judge_case(runner, self._suite.problem, self._suite.cases[index], gate)
                    if result.verdict is Verdict.RE:
                        with gate:
                            compiler.self_test(self.submission.language)
                    self._record(index, result)
                    index = self._take()
        except (MazejudgeError, OSError) as error:
            if index is not None:
                name = self._suite.cases[index].name
                self._record(index, CaseResult(name=name, verdict=Verdict.JE, message=str(error)))
                self._end_after(index)

    def result(self) -> SubmissionResult:
        # Cases past the first failure may have run on other threads. They are left out, so that
        # the result does not depend on the number of threads.
        result = SubmissionResult(
            path=self.submission.path,
            contestant=self.submission.contestant,
            language=self.submission.language.name,
            verdict=Verdict.AC,
            time_limit_seconds=self.limits.cpu_seconds,
            memory_limit_mib=self.limits.memory_mib,
            cases=tuple(self._results[index] for index in range(self._end)),
        )
        if self._refusal:
            return replace(result, verdict=self._refusal[0], message=self._refusal[1])
        if failure := result.first_failure:
            return replace(result, verdict=failure.verdict, message=failure.message)
        return result

    def _compile(self, compiler: Compiler) -> None:
        try:
            self.program = compiler.build(self.submission.source())
        except CompileError as error:
            self._refusal, self._end = (Verdict.CE, str(error)), 0
        except MazejudgeError as error:
            self._refusal, self._end = (Verdict.JE, str(error)), 0

    def _take(self) -> int | None:
        with self._lock:
            self._next += 1
            return self._next - 1 if self._next <= self._end else None

    def _record(self, index: int, result: CaseResult) -> None:
        self._results[index] = result
        if result.verdict is not Verdict.AC and not self._run_all:
            self._end_after(index)

    def _end_after(self, index: int) -> None:
        with self._lock:
            self._end = min(self._end, index + 1)


def limits_for(suite: Suite, options: LimitOptions) -> Callable[[Submission], Limits]:
    """Each submission's limits. The output limit leaves room for twice the longest answer."""
    longest_answer = max(os.path.getsize(case.answer_path) for case in suite.cases)

    def limits(submission: Submission) -> Limits:
        base = options.limits(
            suite.time_limit_seconds, suite.memory_limit_mib, submission.language.allowance
        )
        return replace(base, output_mib=max(base.output_mib, math.ceil(2 * longest_answer / MIB)))

    return limits


def run_jobs(
    jobs: list[Job], suite: Suite, compiler: Compiler, threads: int, progress: Progress
) -> None:
    gate = Gate()
    helpers = [job for job in jobs for _ in range(threads - 1)]
    with ThreadPoolExecutor(threads) as pool:
        try:
            pending = {pool.submit(job.work, compiler, gate) for job in (*jobs, *helpers)}
            while pending:
                settled = sum(job.cases_settled for job in jobs)
                progress(
                    "Judging" if settled else "Compiling", settled, len(jobs) * len(suite.cases)
                )
                done, pending = wait(pending, timeout=0.1)
                for future in done:
                    future.result()
        except BaseException:
            compiler.sandbox.interrupt()
            pool.shutdown(cancel_futures=True)
            raise
