"""One submission on its way through a suite."""

import threading
from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from mazejudge.errors import JudgeError, MazejudgeError
from mazejudge.judging.records import Records, shelf_name
from mazejudge.judging.results import CaseResult, SubmissionResult
from mazejudge.judging.scoring import Grade
from mazejudge.judging.submissions import Submission
from mazejudge.judging.suite import Suite
from mazejudge.programs.bundle import Bundle
from mazejudge.running.compiler import CompileError, CompilerStopped
from mazejudge.running.limits import Limits
from mazejudge.verdict import Verdict

Stop = Callable[[CaseResult], bool]
"""Whether the cases after this result are needless."""


def never(result: CaseResult) -> bool:
    return False


def is_failure(result: CaseResult) -> bool:
    return result.verdict is not Verdict.AC


class Job:
    """Hands out the cases that can still matter, and takes in results. Threads may share it.

    Without a `stop`, that is decided by the suite's scoring, or else by the first failure.
    """

    def __init__(
        self,
        submission: Submission,
        suite: Suite,
        limits: Limits,
        stop: Stop | None = None,
        only: Collection[int] | None = None,
    ) -> None:
        self.submission = submission
        self.suite = suite
        self.limits = limits
        self.stop = stop or (None if suite.scoring else is_failure)
        self.results: dict[int, CaseResult] = {}
        self._wanted = range(len(suite.cases)) if only is None else only
        self._waiting = deque(sorted(self._wanted))
        self._refusal: tuple[Verdict, str] | None = None
        self._lock = threading.Lock()
        self._bundle_key = ""
        self._shelves: dict[str, str] = {}
        self._records: Records | None = None
        self._evidence_left = 0
        self._first_failure = len(suite.cases)

    @property
    def cases_settled(self) -> int:
        total = len(self.suite.cases)
        return min(total, len(self.results) + total - len(self._wanted))

    @property
    def has_work(self) -> bool:
        with self._lock:
            waiting = self._waiting
            while waiting and (waiting[0] not in self._wanted or waiting[0] in self.results):
                waiting.popleft()
            return bool(waiting)

    @property
    def is_refused(self) -> bool:
        return self._refusal is not None

    def begin(self, records: Records, toolchain_keys: Iterable[str], evidence: int) -> None:
        """Take in what the store has. Outputs are held for only `evidence` of its failures."""
        self._records, self._evidence_left = records, evidence
        self._bundle_key = self.bundle().key
        for toolchain_key in toolchain_keys:
            compile_error, found = records.recall(self._shelf(toolchain_key))
            if compile_error is not None:
                self.refuse(CompileError(compile_error))
            for index, result in found.items():
                self._take_in(index, result)

    def bundle(self) -> Bundle:
        """Raises `CompileError` if the problem does not admit it."""
        bundle = self.submission.read()
        if self.suite.package:
            bundle = self.suite.package.admitted(bundle, self.submission.language)
        if self._bundle_key not in ("", bundle.key):
            raise JudgeError(f"{self.submission.path} was changed while it was being judged")
        return bundle

    def take(self) -> int | None:
        with self._lock:
            while self._waiting:
                index = self._waiting.popleft()
                if index in self._wanted and index not in self.results:
                    return index
            return None

    def give_back(self, indices: Iterable[int]) -> None:
        with self._lock:
            self._waiting = deque(
                sorted(i for i in {*indices, *self._waiting} if i in self._wanted)
            )

    def record(self, index: int, result: CaseResult, toolchain_key: str) -> None:
        if self._records:
            self._records.keep(self._shelf(toolchain_key), index, result)
        self._take_in(index, result)

    def refuse(self, error: CompileError | MazejudgeError, toolchain_key: str = "") -> None:
        """It cannot be run at all."""
        is_ours = not isinstance(error, CompileError)
        if toolchain_key and self._records and not (is_ours or isinstance(error, CompilerStopped)):
            self._records.keep_compile_error(self._shelf(toolchain_key), str(error))
        with self._lock:
            self._refusal = Verdict.JE if is_ours else Verdict.CE, str(error)
            self._wanted, self._waiting = (), deque()

    def give_up(self, index: int, cause: str) -> None:
        """Our own failure on this case would only repeat on the later ones."""
        name = self.suite.cases[index].name
        with self._lock:
            self.results[index] = CaseResult(name=name, verdict=Verdict.JE, message=cause)
            self._end_after(index)

    def kept_results(self) -> dict[int, CaseResult]:
        """Needless cases that ran on other threads are left out, so `-j` changes nothing."""
        return {
            index: self.results[index] for index in sorted(self._wanted) if index in self.results
        }

    def result(self) -> SubmissionResult:
        results, scoring = self.kept_results(), self.suite.scoring
        result = SubmissionResult(
            path=self.submission.path,
            contestant=self.submission.contestant,
            language=self.submission.language.name,
            verdict=Verdict.AC,
            time_limit_seconds=self.limits.cpu_seconds,
            memory_limit_mib=self.limits.memory_mib,
        )
        if self._refusal:
            verdict, message = self._refusal
            score = 0 if scoring and verdict is Verdict.CE else None
            return replace(result, verdict=verdict, message=message, score=score)
        scored = {index: case.score for index, case in results.items() if case.score is not None}
        faults: dict[int, str] = {}
        if scoring:
            grade = Grade.of(scoring, results)
            result, faults = (
                replace(result, score=grade.score, subtasks=tuple(grade.subtasks)),
                grade.faults,
            )
        elif self.suite.package:
            faults = dict.fromkeys(scored, "the checker gave points, but the problem has no scores")
        elif scored:
            result = replace(result, score=sum(scored.values()))
        for index, fault in faults.items():
            results[index] = replace(results[index], verdict=Verdict.JE, message=fault)
        result = replace(result, cases=tuple(results.values()))
        if any(case.verdict is Verdict.JE for case in result.cases):
            result = replace(result, score=None, subtasks=())
        if failure := result.first_failure:
            return replace(result, verdict=failure.verdict, message=failure.message)
        return result

    def _shelf(self, toolchain_key: str) -> str:
        if toolchain_key not in self._shelves:
            self._shelves[toolchain_key] = shelf_name(self._bundle_key, toolchain_key, self.limits)
        return self._shelves[toolchain_key]

    def _take_in(self, index: int, result: CaseResult) -> None:
        with self._lock:
            if index in self.results or index not in self._wanted:
                return
            if failed := is_failure(result):
                self._evidence_left -= 1
                if self._evidence_left < 0 and index > self._first_failure:
                    result = replace(result, expected="", actual="", stderr="")
                self._first_failure = min(self._first_failure, index)
            self.results[index] = result
            if self.stop:
                if self.stop(result):
                    self._end_after(index)
            elif failed and self.suite.scoring and self.suite.scoring.may_skip:
                wanted = Grade.of(self.suite.scoring, self.results).wanted
                self._wanted = wanted.intersection(self._wanted)

    def _end_after(self, index: int) -> None:
        self._wanted = {each for each in self._wanted if each <= index}
