"""A stress run on a cluster. It runs the same numbered blocks, so a seed finds the same input."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import islice
from queue import Empty, Queue
from typing import Any, NoReturn, TypeVar

from mazejudge.base.errors import JudgeError
from mazejudge.cluster.remote import MachineTimingLock, unpickled, worker_context
from mazejudge.cluster.workers import PATIENCE_SECONDS, Cluster, Worker, WorkerLost, as_blob
from mazejudge.model.program import bundle_of
from mazejudge.running.context import RunContext
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.hunt import Budget, Hunt
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.search import BlockReport, Search, Spread, Tally
from mazejudge.stressing.setup import Setup
from mazejudge.stressing.slow import Record

_MOST_BLOCKS = 8

Result = TypeVar("Result")


class ClusterHunt(Hunt):
    def __init__(self, cluster: Cluster, setup: Setup, budget: Budget, context: RunContext) -> None:
        """Raises `CompileError` if the solution does not compile."""
        oracle = Oracle(setup.problem, setup.rules, context.pool)
        super().__init__(
            oracle=oracle,
            open_subject=_no_subject,
            budget=budget,
            context=context,
            progress=context.progress,
            notes=cluster.notes,
        )
        self._cluster = cluster
        self._needs = {
            setup.solution.language,
            *(bundle_of(each).language for each in setup.programs),
        }
        self._digest, self._data = as_blob((setup, budget))
        self._free: Queue[Worker] = Queue()
        self._slots = 0
        self._extremes: tuple[Record | None, Record | None] = None, None
        self._enlist(cluster.workers)
        self._call(_compile)

    @property
    def extremes(self) -> tuple[Record | None, Record | None]:
        return self._extremes

    def confirm(self) -> None:
        self.finding = self._call(_confirm, self.finding)

    def shrink(self) -> None:
        if self.finding:
            self.progress("Shrinking", 0, None)
            self.finding = self._call(_shrink, self.finding, self.tally)

    def for_slowness(self, *, with_growth: bool = True) -> None:
        """On one worker, since timings from several machines cannot be compared."""
        self.progress("Searching", 0, None)
        self.finding, self.tally, self.search_seconds, self.growth, self._extremes = self._call(
            _slow
        )

    def _spread(self, jobs: int) -> Spread:
        return self._reports

    def _reports(self, search: Search, blocks: Iterable[int]) -> Generator[BlockReport, None, None]:
        def run(numbers: list[int]) -> list[BlockReport]:
            return self._call(_run_blocks, numbers, search.deadline - time.monotonic())

        blocks, sent = iter(blocks), 0
        running: deque[Future[list[BlockReport]]] = deque()
        # Leaving waits for the batches under way, so that a suspect is then timed alone.
        with ThreadPoolExecutor(max(self._slots, 64)) as pool:
            try:
                while True:
                    while len(running) <= self._slots:
                        size = min(1 + sent // self._slots, _MOST_BLOCKS)
                        if not (numbers := list(islice(blocks, size))):
                            break
                        running.append(pool.submit(run, numbers))
                        sent += 1
                    if not running:
                        return
                    yield from running.popleft().result()
                    self._enlist(self._cluster.survey())
            except KeyboardInterrupt:
                self._cluster.is_closing = True
                raise

    def _enlist(self, workers: list[Worker]) -> None:
        able = self._cluster.able(self._needs)
        for worker in (each for each in workers if each in able):
            self._slots += worker.slots
            for _ in range(worker.slots):
                self._free.put(worker)

    def _call(self, function: Callable[..., Result], *arguments: object) -> Result:
        """On the next free worker, and again on another if that one is lost."""
        cluster, blobs = self._cluster, {self._digest: self._data}
        while not cluster.is_closing:
            if not cluster.able(self._needs):
                if time.monotonic() > cluster.last_loss + PATIENCE_SECONDS:
                    needs = " and ".join(sorted(self._needs))
                    raise JudgeError("\n  ".join([f"no worker can run {needs}", *cluster.notes]))
                self._enlist(cluster.survey())
            try:
                if not (worker := self._free.get(timeout=0.25)).is_alive:
                    continue
            except Empty:
                continue
            try:
                with worker.cores:
                    result = cluster.call(
                        worker, function, cluster.sandbox, self._digest, *arguments, blobs=blobs
                    )
                self.workers.add(worker.name)
                return result
            except WorkerLost:
                continue
            finally:
                self._free.put(worker)
        raise JudgeError("interrupted")


def _no_subject() -> NoReturn:
    raise AssertionError("on a cluster, the host runs no program")


@contextmanager
def _hunt(sandbox: bool, digest: str, alone: bool = False) -> Iterator[Hunt]:
    """On the worker, as are the functions below."""
    (setup, budget), lock = unpickled(digest), MachineTimingLock()
    with lock.alone() if alone else lock, worker_context(sandbox) as context:
        yield setup.hunt(budget, context)


def _compile(sandbox: bool, digest: str) -> None:
    with _hunt(sandbox, digest):
        pass


def _run_blocks(
    sandbox: bool, digest: str, numbers: list[int], seconds: float
) -> list[BlockReport]:
    reports: list[BlockReport] = []
    with _hunt(sandbox, digest) as hunt:
        deadline, cases = time.monotonic() + seconds, hunt.budget.cases
        search = Search(hunt.stream(), hunt.oracle, hunt.open_subject, Tally(), deadline, cases)
        with search.worker() as run:
            for number in numbers:
                reports.append(run(number))
                if reports[-1].suspect or time.monotonic() > search.deadline:
                    break
    return reports


def _confirm(sandbox: bool, digest: str, finding: Finding) -> Finding | None:
    with _hunt(sandbox, digest, alone=True) as hunt:
        hunt.finding = finding
        hunt.confirm()
    return hunt.finding


def _shrink(sandbox: bool, digest: str, finding: Finding, tally: Tally) -> Finding | None:
    with _hunt(sandbox, digest) as hunt:
        hunt.finding, hunt.tally = finding, tally
        hunt.shrink()
    return hunt.finding


def _slow(sandbox: bool, digest: str) -> tuple[Any, ...]:
    with _hunt(sandbox, digest) as hunt:
        hunt.for_slowness()
    return hunt.finding, hunt.tally, hunt.search_seconds, hunt.growth, hunt.extremes
