"""What `judge` and `verify` run on: a sandbox, the results store, and this machine or a cluster."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from typing import Protocol

from mazejudge.cores import timing_workers
from mazejudge.errors import MazejudgeError
from mazejudge.judging.job import Job
from mazejudge.judging.records import Records
from mazejudge.judging.schedule import ThisMachine
from mazejudge.judging.suite import Suite
from mazejudge.programs.scope import helper_scope
from mazejudge.progress import Progress
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.isolation import choose_layers
from mazejudge.running.languages import Language
from mazejudge.running.limits import MIB, LimitOptions, Limits
from mazejudge.running.sandbox import Sandbox
from mazejudge.store import Store

_FAILURES_WITH_OUTPUTS = 8000
"""In one run, shared out among the submissions. Each takes up to about 12 KiB."""


class Machines(Protocol):
    notes: list[str]

    def toolchain_keys(self, job: Job) -> list[str]: ...

    def run(self, jobs: Sequence[Job], progress: Progress) -> None: ...


@dataclass
class Engine:
    machines: Machines
    compiler: Compiler | None
    """None with a cluster."""
    store: Store
    threads: int
    progress: Progress

    @property
    def notes(self) -> list[str]:
        return [*self.machines.notes, *self.store.notes]

    def hide(self, paths: Sequence[str | os.PathLike[str]]) -> None:
        if self.compiler:
            self.compiler.sandbox.hide(paths)

    def interrupt(self) -> None:
        if self.compiler:
            self.compiler.sandbox.interrupt()

    def run(self, jobs: Sequence[Job]) -> None:
        """The jobs must share their suite."""
        if not jobs:
            return
        records = Records(self.store, jobs[0].suite)
        for job in jobs:
            try:
                keys = self.machines.toolchain_keys(job)
                job.begin(records, keys, _FAILURES_WITH_OUTPUTS // len(jobs))
            except (CompileError, MazejudgeError) as error:
                job.refuse(error)
        self.machines.run(jobs, self.progress)


@contextmanager
def open_engine(
    *, sandbox: bool, jobs: int | None, cache: bool, progress: Progress, cluster: str | None = None
) -> Iterator[Engine]:
    threads = timing_workers(jobs)
    with ExitStack() as stack:
        store = stack.enter_context(closing(Store(reuse=cache)))
        compiler = None if cluster else Compiler(Sandbox(choose_layers(sandbox)))
        stack.enter_context(helper_scope(compiler or sandbox))
        machines: Machines
        if compiler:
            machines = ThisMachine(compiler, threads)
        else:
            from mazejudge.cluster.judging import ClusterMachines
            from mazejudge.cluster.workers import open_cluster

            machines = ClusterMachines(
                stack.enter_context(open_cluster(str(cluster), sandbox, jobs))
            )
        yield Engine(machines, compiler, store, threads, progress)


def limits_for(suite: Suite, options: LimitOptions) -> Callable[[Language], Limits]:
    """Each language's limits. The output limit leaves room for twice the longest answer."""
    longest_answer = max(os.path.getsize(case.answer_path) for case in suite.cases)

    def limits(language: Language) -> Limits:
        base = options.for_problem(suite.problem, language.allowance)
        if suite.package and suite.package.output_limit_mib:
            return base
        return replace(base, output_mib=max(base.output_mib, math.ceil(2 * longest_answer / MIB)))

    return limits
