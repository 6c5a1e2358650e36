"""What judging gives back. `to_json` is what `judge --json` prints."""

from dataclasses import dataclass
from typing import Any

from mazejudge.model.verdict import Verdict

JSON_SCHEMA = 1


@dataclass(frozen=True, kw_only=True)
class Failure:
    """An input that breaks a solution. `expected` and `actual` are cut short if they are huge."""

    verdict: Verdict
    message: str
    input: str
    expected: str
    actual: str
    stderr: str = ""
    family: str | None = None
    """The family that it came from, before any mutation or shrinking."""
    minimal: bool = False
    """Shrinking ran to its end: no single step keeps the failure."""
    flaky: bool = False
    """The solution behaved differently on two runs of this input."""

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True, kw_only=True, slots=True)
class CaseResult:
    name: str
    verdict: Verdict
    cpu_seconds: float = 0
    wall_seconds: float = 0
    memory_mib: float = 0
    message: str = ""
    close: bool = False
    """Its time was within 20% of the limit, so it was run again alone."""
    family: str | None = None
    input_path: str | None = None
    expected: str = ""
    """This, `actual` and `stderr` are kept for failures only, and cut short if long."""
    actual: str = ""
    stderr: str = ""
    input_bytes: int = 0
    sample: bool = False
    """The statement shows this case. All others are secret."""
    score: float | None = None
    """The points that the checker gave, if it gave any."""
    share: float | None = None
    """The part of the case's points that the checker gave, if it gave a part."""
    feedback: str = ""
    """What a Kattis validator wrote for the judges."""
    reused: bool = False
    """It comes from the results store, not from a run just now."""
    worker: str | None = None
    """The cluster's worker that ran it."""
    stopped_for: str | None = None
    """Why it was killed. docs/commands.md lists the words."""
    note: str = ""
    """A reason to distrust its acceptance, such as a tolerance that hid a wrong integer."""

    def to_json(self) -> dict[str, Any]:
        document = {
            "name": self.name,
            "verdict": self.verdict,
            "cpu_seconds": round(self.cpu_seconds, 4),
            "wall_seconds": round(self.wall_seconds, 4),
            "memory_mib": round(self.memory_mib, 1),
            "message": self.message,
            "close": self.close,
            "family": self.family,
            "input_bytes": self.input_bytes,
            "sample": self.sample,
            "score": self.score,
            "share": self.share,
            "feedback": self.feedback,
            "reused": self.reused,
            "worker": self.worker,
            "stopped_for": self.stopped_for,
            "note": self.note,
        }
        if self.verdict is not Verdict.AC:
            document["input_path"] = self.input_path
            document |= {"expected": self.expected, "actual": self.actual, "stderr": self.stderr}
        return document


@dataclass(frozen=True, kw_only=True)
class SubtaskResult:
    name: str
    verdict: Verdict
    score: float
    max_score: float | None
    """None if the score has no bound."""


@dataclass(frozen=True, kw_only=True)
class SubmissionResult:
    path: str
    language: str
    verdict: Verdict
    """That of the first failing case in the set's order."""
    message: str = ""
    time_limit_seconds: float
    memory_limit_mib: int
    cases: tuple[CaseResult, ...] = ()
    """In the set's order. Cases that an earlier failure made needless are left out."""
    shrunk: Failure | None = None
    contestant: str = ""
    rank: int | None = None
    """From 1. A submission with a JE has none."""
    score: float | None = None
    """None unless the problem gives scores."""
    subtasks: tuple[SubtaskResult, ...] = ()

    @property
    def cpu_seconds(self) -> float:
        return max((case.cpu_seconds for case in self.cases), default=0.0)

    @property
    def memory_mib(self) -> float:
        return max((case.memory_mib for case in self.cases), default=0.0)

    @property
    def first_failure(self) -> CaseResult | None:
        return next((case for case in self.cases if case.verdict is not Verdict.AC), None)

    def to_json(self) -> dict[str, Any]:
        return {
            "path": self.path,
            "language": self.language,
            "verdict": self.verdict,
            "message": self.message,
            "cpu_seconds": round(self.cpu_seconds, 4),
            "memory_mib": round(self.memory_mib, 1),
            "time_limit_seconds": self.time_limit_seconds,
            "memory_limit_mib": self.memory_limit_mib,
            "cases": [case.to_json() for case in self.cases],
            "shrunk": self.shrunk and self.shrunk.to_json(),
            "contestant": self.contestant,
            "rank": self.rank,
            "score": self.score,
            "subtasks": [dict(vars(subtask)) for subtask in self.subtasks],
        }


@dataclass(frozen=True, kw_only=True)
class Judgement:
    problem: str
    submissions: tuple[SubmissionResult, ...]
    case_count: int
    sandbox: bool
    time_scale: float
    notes: tuple[str, ...] = ()
    """What the user should know beside the verdicts: mended inputs, a clamped stack."""
    skipped: tuple[str, ...] = ()
    """Files in a folder of submissions that are in no known language."""
    case_names: tuple[str, ...] = ()
    max_score: float | None = None

    @property
    def ranking(self) -> list[SubmissionResult]:
        """The submissions, best first; those without a rank come last."""
        return sorted(self.submissions, key=lambda each: (each.rank is None, each.rank))

    def to_json(self) -> dict[str, Any]:
        return {
            "schema": JSON_SCHEMA,
            "problem": self.problem,
            "sandbox": self.sandbox,
            "time_scale": self.time_scale,
            "case_count": self.case_count,
            "case_names": list(self.case_names),
            "max_score": self.max_score,
            "notes": list(self.notes),
            "skipped": list(self.skipped),
            "submissions": [submission.to_json() for submission in self.submissions],
        }
