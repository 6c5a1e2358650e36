"""Runs the stream's blocks on workers until an input fails or the budget is spent."""

import mmap
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import count, takewhile

from mazejudge.base.progress import Progress
from mazejudge.base.workers import ordered_map
from mazejudge.running.context import RunContext
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.stream import Drawn, Stream
from mazejudge.stressing.subjects import Subject

OpenSubject = Callable[[], AbstractContextManager[Subject]]
"""Opens the solution's boxes, in whichever process calls it."""
_PASSED_SLOTS = 1 << 20
_BARREN_BLOCKS = 30


@dataclass
class Tally:
    """What has been tried. Only distinct inputs count."""

    seen: set[int] = field(default_factory=set)
    families: Counter[str] = field(default_factory=Counter)
    mutated: int = 0
    largest_bytes: int = 0
    too_large: int = 0
    warm: bool = False

    def add(self, key: int, family: str, mutated: bool, input_bytes: int) -> None:
        if key not in self.seen:
            self.seen.add(key)
            self.families[family] += 1
            self.mutated += mutated
            self.largest_bytes = max(self.largest_bytes, input_bytes)


def tally_entry(drawn: Drawn) -> tuple[int, str, bool, int]:
    text = drawn.example.text
    key = int.from_bytes(blake2b(text, digest_size=8).digest())
    return key, drawn.family, drawn.mutated, len(text)


@dataclass
class BlockReport:
    tried: list[tuple[int, str, bool, int]] = field(default_factory=list)
    suspect: Finding | None = None
    too_large: int = 0
    warm: bool = False


Spread = Callable[["Search", Iterable[int]], Generator[BlockReport, None, None]]
"""Has the numbered blocks run, and gives their reports in order."""


def on_cores(jobs: int, context: RunContext) -> Spread:
    return lambda search, blocks: ordered_map(
        search.worker, blocks, jobs, pinned=True, clean_up=context.close_boxes
    )


class Search:
    """Call `next_suspect` until a suspect is confirmed, or there is none."""

    def __init__(
        self,
        stream: Stream,
        oracle: Oracle,
        open_subject: OpenSubject,
        tally: Tally,
        deadline: float,
        cases: int | None,
    ) -> None:
        self._stream = stream
        self._oracle = oracle
        self._open_subject = open_subject
        self._tally = tally
        self.deadline = deadline
        self._cases = cases
        self._next_block = 0
        # Inputs that passed, shared by all workers. Two that meet in a slot only cost a repeat.
        self._passed = memoryview(mmap.mmap(-1, 8 * _PASSED_SLOTS)).cast("Q")

    def next_suspect(self, spread: Spread, progress: Progress) -> Finding | None:
        """The next input that failed. The workers have ended, so it can be timed alone."""
        tally, barren = self._tally, 0
        blocks = takewhile(lambda _: time.monotonic() < self.deadline, count(self._next_block))
        with closing(spread(self, blocks)) as reports:
            for report in reports:
                self._next_block += 1
                before = len(tally.seen)
                tally.too_large += report.too_large
                tally.warm = report.warm
                for entry in report.tried:
                    if len(tally.seen) == self._cases:
                        return None
                    tally.add(*entry)
                if report.suspect:
                    return report.suspect
                barren = barren + 1 if len(tally.seen) == before else 0
                if len(tally.seen) == self._cases or barren == _BARREN_BLOCKS:
                    return None
                progress("Searching", len(tally.seen), self._cases)
        return None

    @contextmanager
    def worker(self) -> Iterator[Callable[[int], BlockReport]]:
        with self._open_subject() as subject:
            yield lambda number: self._run_block(number, self._oracle, subject)

    def _run_block(self, number: int, oracle: Oracle, subject: Subject) -> BlockReport:
        report, keys = BlockReport(), set()
        for drawn in self._stream.block(number, oracle):
            entry = tally_entry(drawn)
            key, slot = entry[0], entry[0] % _PASSED_SLOTS
            if self._passed[slot] != key:
                example = oracle.answered(drawn.example)
                if example is None:
                    report.too_large += 1
                    continue
                if trial := subject.failed_trial(example):
                    report.suspect = Finding(
                        example, trial, drawn.family, size=drawn.size, seed=drawn.seed
                    )
                else:
                    self._passed[slot] = key
            report.tried.append(entry)
            keys.add(key)
            if report.suspect or len(keys) == self._cases or time.monotonic() > self.deadline:
                break
        report.warm = subject.is_quick
        return report
