"""A misreading of a rule, as the kit knows it: one maze at a time, with hints for exposing it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mazejudge_reference.kit.layout import Mazes, mazes_in
from mazejudge_reference.kit.maze import Maze

Answering = Callable[[Maze], str | None]


@dataclass(frozen=True)
class Mistake:
    name: str
    sentence: str
    """What completes "It behaves as if ..."."""
    answer: Answering
    """None where programs with this mistake disagree, as by the order of their moves."""
    is_rare: bool = False
    """Random mazes seldom show it, so a set holds several that do."""
    shown_by_time: int | None = None
    """It takes a route of this time to show it."""
    in_turn: Callable[[Sequence[Maze]], list[str]] | None = None
    """The answers to a file's cases, if one case leaves something behind for the next."""
    is_lost_move: bool = False
    """It shows best where there is only one way."""

    def solve(self, value: Mazes) -> str | None:
        mazes = mazes_in(value)
        answers = self.in_turn(mazes) if self.in_turn else [self.answer(maze) for maze in mazes]
        return None if None in answers else "\n".join(filter(None, answers))


def direction(offset: tuple[int, ...]) -> str:
    """Such as "up and left", or "2 down and 1 right"."""
    words = [("a layer down", "a layer up"), ("up", "down"), ("left", "right")]
    is_long = max(map(abs, offset)) > 1
    parts = [
        f"{abs(n)} " * is_long + pair[n > 0] for n, pair in zip(offset, words, strict=True) if n
    ]
    return " and ".join(parts)


def slug(words: str) -> str:
    return "-".join(w for w in re.findall(r"[a-z0-9]+", words.lower()) if w not in _FILLERS)[:60]


_FILLERS = ("a", "and", "the", "it")
