"""The wall clock of an interactive run. The interactor's work is not the solution's time."""

import time

from mazejudge.running.idleness import activity_below
from mazejudge.running.sandbox import Box

TICK_SECONDS = 0.05
_LEAST_ANSWERING_SECONDS = 10
_MANY_QUESTIONS = 50
_MOST_STARVATION = 10


class ConversationClock:
    """Call `stop_reason` every tick, for as long as the solution runs."""

    def __init__(
        self, solution: Box, interactor: Box, wall_seconds: float, its_seconds: float
    ) -> None:
        self._solution = solution
        self._interactor = interactor
        self._wall_seconds = wall_seconds
        self._started = self._ticked = time.monotonic()
        self._idle_seconds = 0.0
        self._most_seconds = _MOST_STARVATION * wall_seconds + its_seconds
        self.answering_seconds = min(max(wall_seconds, _LEAST_ANSWERING_SECONDS), its_seconds / 2)
        """An interactor that is kept busy for longer is being asked without end."""
        self.is_still_asking = False

    def stop_reason(self) -> str | None:
        now = time.monotonic()
        tick, self._ticked = min(now - self._ticked, 2 * TICK_SECONDS), now
        ours, its = activity_below(self._solution.pid), activity_below(self._interactor.pid)
        if ours is None or its is None:
            return "wall" if now - self._started > self._wall_seconds else None
        self._idle_seconds += tick * (ours.is_asleep and its.is_asleep)
        if self._idle_seconds + ours.cpu_seconds > self._wall_seconds:
            return "wall"
        # Before that many questions, a slow interactor is still thinking about few of them.
        if its.cpu_seconds > self.answering_seconds and ours.wake_ups > _MANY_QUESTIONS:
            self.is_still_asking = True
            return "wall"
        return "starved" if now - self._started > self._most_seconds else None
