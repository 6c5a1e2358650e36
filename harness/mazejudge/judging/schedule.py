"""Runs jobs on several threads, which mostly wait for their launchers.

Each thread takes a submission of its own. When none is left, it helps with one under way.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import partial

from mazejudge.base.errors import MazejudgeError
from mazejudge.base.progress import Progress
from mazejudge.judging.cases import judge_case
from mazejudge.judging.job import Job
from mazejudge.judging.timing_lock import TimingLock
from mazejudge.running.built import BuiltProgram
from mazejudge.running.compiler import CompileError
from mazejudge.running.context import RunContext
from mazejudge.running.languages import Language


class ThisMachine:
    def __init__(self, context: RunContext) -> None:
        self._context = context
        self._compiler = context.compiler
        self._threads = context.threads
        self._timing = TimingLock()
        self.notes: list[str] = []

    def require(self, language: Language) -> None:
        self._compiler.toolchain(language)

    def toolchain_keys(self, job: Job) -> list[str]:
        """Raises `MissingTool` if the job's language cannot run."""
        compiler = self._compiler
        return [job.toolchain_key(lambda name: compiler.toolchain_key(compiler.language(name)))]

    def run(self, jobs: Sequence[Job], progress: Progress) -> None:
        turns = [partial(self._work, job, threading.Lock(), []) for job in jobs if job.has_work]
        helping = [turn for turn in turns for _ in range(self._threads - 1)]
        run_threads(
            [*turns, *helping],
            self._threads,
            self._compiler.sandbox.interrupt,
            lambda: report_progress(jobs, progress),
        )

    def _work(self, job: Job, compiling: threading.Lock, built: list[BuiltProgram]) -> None:
        compiler, loaded = self._compiler, job.loaded
        if (index := job.take()) is None:
            return
        (key,) = self.toolchain_keys(job)
        with compiling:
            try:
                if not built and not job.is_refused:
                    with self._timing:
                        built.append(compiler.build(job.bundle()))
            except (CompileError, MazejudgeError) as error:
                job.refuse(error, key)
        if not built:
            return
        try:
            with built[0].runner(compiler.sandbox, job.limits) as runner:
                while index is not None:
                    case = loaded.tests[index]
                    result = judge_case(
                        runner, loaded.rules_for(case), case, self._timing, self._context
                    )
                    job.record(index, result, key)
                    index = job.take()
        except (MazejudgeError, OSError) as error:
            if index is not None:
                job.give_up(index, str(error))


def report_progress(jobs: Sequence[Job], progress: Progress) -> None:
    settled = sum(job.cases_settled for job in jobs)
    total = sum(len(job.loaded.tests) for job in jobs)
    progress("Judging" if settled else "Compiling", settled, total)


def run_threads(
    tasks: Iterable[Callable[[], object]],
    threads: int,
    interrupt: Callable[[], None],
    tick: Callable[[], None],
) -> None:
    """Run the tasks, calling `tick` meanwhile. Ctrl-C ends those under way by `interrupt`."""
    with ThreadPoolExecutor(threads) as pool:
        try:
            pending = {pool.submit(copy_context().run, task) for task in tasks}
            while pending:
                tick()
                done, pending = wait(pending, timeout=0.1)
                for future in done:
                    future.result()
        except BaseException as error:
            if not isinstance(error, MazejudgeError):  # After ours, the caller may carry on.
                interrupt()
            pool.shutdown(cancel_futures=True)
            raise
