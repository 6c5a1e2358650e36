"""`Outline`: what contestants may know of a problem's tests, whatever their own results are."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sample:
    name: str
    input_path: str
    answer_path: str | None
    """None if the answer is only a hint for an interactor."""


@dataclass(frozen=True)
class SubtaskTests:
    name: str
    max_score: float | None
    tests: tuple[str, ...]


@dataclass(frozen=True)
class Outline:
    samples: tuple[Sample, ...] = ()
    subtasks: tuple[SubtaskTests, ...] = ()
