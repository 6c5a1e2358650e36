"""One stress run: search, confirm, shrink. It holds the best so far, whenever it is stopped."""

import time
from dataclasses import dataclass, field

from mazejudge.base.progress import Progress, silent
from mazejudge.model.verdict import TOO_COSTLY
from mazejudge.running.context import RunContext
from mazejudge.running.limits import Limits
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.results import Measurement
from mazejudge.stressing.search import OpenSubject, Search, Spread, Tally, on_cores
from mazejudge.stressing.shrinking import shrink, try_other_seeds
from mazejudge.stressing.slow import Record, SlowSearch
from mazejudge.stressing.stream import Stream

SHRINK_SECONDS = 20.0


@dataclass(frozen=True, kw_only=True)
class Budget:
    seed: int
    seconds: float | None = None
    cases: int | None = None
    max_size: int | None = None
    shrink_seconds: float = SHRINK_SECONDS


@dataclass(kw_only=True)
class Hunt:
    oracle: Oracle
    open_subject: OpenSubject
    budget: Budget
    context: RunContext
    progress: Progress = silent
    limits: Limits | None = None
    """Needed to hunt for slowness."""
    keeps_costly_inputs: bool = False
    """Do not shrink a TLE or MLE, which would bring it near the limit."""
    tally: Tally = field(default_factory=Tally)
    finding: Finding | None = None
    search_seconds: float = 0
    slow_search: SlowSearch | None = None
    growth: list[Measurement] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    workers: set[str] = field(default_factory=set)
    """Those of a cluster that took part."""

    def for_failure(self, jobs: int) -> None:
        stream, started = self.stream(), time.monotonic()
        search = Search(
            stream,
            self.oracle,
            self.open_subject,
            self.tally,
            self._deadline(started),
            self.budget.cases,
        )
        spread = self._spread(jobs)
        try:
            while self.finding is None and (suspect := search.next_suspect(spread, self.progress)):
                self.finding = suspect
                self.confirm()
        finally:
            self.search_seconds = time.monotonic() - started
        self.shrink()

    def for_slowness(self, *, with_growth: bool = True) -> None:
        assert self.limits
        stream, started = self.stream(), time.monotonic()
        with self.open_subject() as subject:
            search = SlowSearch(
                stream, self.oracle, subject, self.limits, self.tally, self.budget.seed
            )
            self.slow_search = search
            try:
                self.finding = search.run(self._deadline(started), self.budget.cases, self.progress)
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

    def stream(self) -> Stream:
        return Stream(self.oracle.problem, self.budget.seed, self.budget.max_size)

    def confirm(self) -> None:
        with self.open_subject() as subject:
            if self.finding and not self.finding.confirm(subject):
                self.finding = None

    def _spread(self, jobs: int) -> Spread:
        return on_cores(jobs, self.context)

    def _deadline(self, started: float) -> float:
        return float("inf") if self.budget.seconds is None else started + self.budget.seconds

    def shrink(self) -> None:
        if self.finding is None:
            return
        if self.keeps_costly_inputs and self.finding.trial.verdict in TOO_COSTLY:
            return
        with self.open_subject() as subject:
            if self.oracle.has_generator and not (
                self.oracle.problem and self.oracle.problem.shrink
            ):
                later_seed = self.budget.seed + len(self.tally.seen)
                try_other_seeds(
                    self.finding, self.oracle, subject, self.budget.shrink_seconds / 4, later_seed
                )
            if self.oracle.problem:
                shrink(
                    self.oracle.problem,
                    self.finding,
                    subject,
                    self.budget.shrink_seconds,
                    self.progress,
                )
