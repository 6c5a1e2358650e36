"""What a checker or an interactor makes of an output."""

from typing import NamedTuple


class Opinion(NamedTuple):
    fault: str | None = None
    """Why the output is wrong; None if it is accepted."""
    score: float | None = None
    share: float | None = None
    """The part of the case's points that it earns."""
    feedback: str = ""
    next_input: bytes | None = None
    """In a multi-pass problem, what to run the solution on next."""
