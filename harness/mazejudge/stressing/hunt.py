"""One stress run: search, confirm, shrink. It holds the best so far, whenever it is stopped."""

import time
from dataclasses import dataclass, field
from typing import Any

from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.running.limits import Limits
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.results import Measurement
from mazejudge.stressing.search import Bench, Search, Spread, Tally, on_cores
from mazejudge.stressing.shrinking import shrink, try_other_seeds
from mazejudge.stressing.slow import Record, SlowSearch
from mazejudge.stressing.stream import Stream
from mazejudge.verdict import TOO_COSTLY

SHRINK_SECONDS = 20.0


@dataclass(kw_only=True)
class Hunt:
    problem: Problem[Any] | None
    bench: Bench
    seed: int
    seconds: float | None
    cases: int | None
    max_size: int | None
    shrink_seconds: float = SHRINK_SECONDS
    keeps_costly_inputs: bool = False
    """Do not shrink a TLE or MLE, which would bring it near the limit."""
    progress: Progress
    tally: Tally = field(default_factory=Tally)
    finding: Finding | None = None
    search_seconds: float = 0
    slow_search: SlowSearch | None = None
    growth: list[Measurement] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    workers: set[str] = field(default_factory=set)
    """Those of a cluster that took part."""

    def for_failure(self, jobs: int) -> None:
        stream, started = Stream(self.problem, self.seed, self.max_size), time.monotonic()
        search = Search(stream, self.bench, self.tally, self._deadline(started), self.cases)
        spread = self._spread(jobs)
        try:
            while self.finding is None and (suspect := search.next_suspect(spread, self.progress)):
                self.finding = suspect
                self.confirm()
        finally:
            self.search_seconds = time.monotonic() - started
        self.shrink()

    def for_slowness(self, limits: Limits, *, with_growth: bool = True) -> None:
        stream, started = Stream(self.problem, self.seed, self.max_size), time.monotonic()
        with self.bench() as (oracle, subject):
            search = SlowSearch(stream, oracle, subject, limits, self.tally, self.seed)
            self.slow_search = search
            try:
                self.finding = search.run(self._deadline(started), self.cases, self.progress)
            finally:
                self.search_seconds = time.monotonic() - started
            # The input that breaks a limit is the very thing that was asked for: it stays whole.
            if self.finding is None or self.finding.trial.verdict in TOO_COSTLY:
                self.growth = search.growth() if with_growth else []
                return
        self.shrink()

    @property
    def extremes(self) -> tuple[Record | None, Record | None]:
        """The inputs that took most time and most memory in a hunt for slowness."""
        search = self.slow_search
        return (search.slowest, search.largest) if search else (None, None)

    def confirm(self) -> None:
        with self.bench() as (_, subject):
            if self.finding and not self.finding.confirm(subject):
                self.finding = None

    def _spread(self, jobs: int) -> Spread:
        return on_cores(jobs)

    def _deadline(self, started: float) -> float:
        return float("inf") if self.seconds is None else started + self.seconds

    def shrink(self) -> None:
        if self.finding is None:
            return
        if self.keeps_costly_inputs and self.finding.trial.verdict in TOO_COSTLY:
            return
        with self.bench() as (oracle, subject):
            if oracle.has_generator and not (self.problem and self.problem.shrink):
                later_seed = self.seed + len(self.tally.seen)
                try_other_seeds(self.finding, oracle, subject, self.shrink_seconds / 4, later_seed)
            if self.problem:
                shrink(self.problem, self.finding, subject, self.shrink_seconds, self.progress)
