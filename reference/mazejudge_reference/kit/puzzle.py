"""A layout and rules together: all that the reference side knows of one maze problem."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from mazejudge import Misreading, Picture, UsageError
from mazejudge_reference.kit import hazard_misreadings, misreadings
from mazejudge_reference.kit.layout import Layout, MazeReader, Mazes, mazes_in
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.mistakes import Mistake, slug
from mazejudge_reference.kit.rules import OwnRules, Rules, Spreading
from mazejudge_reference.kit.search import GridSearch, StateSearch, search_of

_INFINITIES = (127, 255, 999, 9_999, 32_767, 65_535, 99_999)


@dataclass(frozen=True)
class Puzzle:
    layout: Layout
    rules: Rules | OwnRules

    def __post_init__(self) -> None:
        rules, layout = self.rules, self.layout
        if not (isinstance(rules, Rules | OwnRules) and isinstance(layout, Layout)):
            raise UsageError("a maze problem needs layout=Layout(...) and rules=Rules(...)")
        if isinstance(rules, Rules) and rules.uses_budget != (layout.bounds("budget")[1] > 0):
            cause = (
                "spend a budget, but the layout gives none: add budget=1, or its name and bounds"
            )
            unused = "spend no budget, but the layout gives one: use Breaking() or on_budget()"
            raise UsageError(f"the maze rules {cause if rules.uses_budget else unused}")
        if layout.walled and (rules.corners or not rules.wall):
            raise UsageError("a walled maze needs a wall, and cannot start or end in a corner")
        if unknown := set(layout.needs).union(layout.spelling) - set(rules.alphabet):
            raise UsageError(
                f"the maze layout names {min(unknown)!r}, which is no cell of the rules"
            )

    @cached_property
    def read(self) -> MazeReader:
        return replace(MazeReader.of(self.layout, self.rules), quick_time=self.search.time)

    @cached_property
    def search(self) -> GridSearch | StateSearch:
        return search_of(self.rules)

    def answer(self, maze: Maze) -> str:
        return self.rules.say(self.search.time(maze))

    def solve(self, value: Mazes) -> str:
        return "\n".join(map(self.answer, mazes_in(value)))

    def is_valid(self, maze: Maze) -> bool:
        is_formed = self.layout.fits(maze) and not self.read.fault(maze)
        return is_formed and not (self.read.promised_route and self.search.time(maze) is None)

    def draw(self, value: Mazes) -> Picture:
        from mazejudge_reference.kit.drawing import draw

        first, *others = (draw(self.search, maze) for maze in mazes_in(value)[:4])
        if not others:
            return first
        frames = [
            replace(frame, title=f"case {number}: {frame.title}")
            for number, picture in enumerate((first, *others), 1)
            for frame in picture.frames
        ]
        shown = "; ".join(picture.caption for picture in (first, *others))
        more = f"; and {len(mazes_in(value)) - 4} more" * (len(mazes_in(value)) > 4)
        return Picture(caption=shown + more, frames=frames, legend=first.legend)

    @cached_property
    def mistakes(self) -> list[Mistake]:
        rules = self.rules
        found = [*(self._of_stated(rules) if isinstance(rules, Rules) else self._of_own(rules))]
        return [*found, *self._of_answers(), *self._of_sides()]

    @property
    def misreadings(self) -> list[Misreading[Mazes]]:
        return [Misreading(each.name, each.sentence, each.solve) for each in self.mistakes]

    @property
    def may_lack_route(self) -> bool:
        rules = self.rules
        if isinstance(rules, OwnRules):
            return True
        is_open = not rules.wall or (rules.breaking and not rules.breaking.spends)
        return not (rules.has_route or is_open)

    @property
    def longest_time(self) -> int:
        """About the time of a corridor that fills the largest grid, or 0 if no route is as dear."""
        rules = self.rules
        if isinstance(rules, OwnRules) or rules.most_moves is not None:
            return 0
        rounds = max(1, len(rules.keys.keys) // 2) if rules.keys else 1
        cells = self.layout.most_cells // (4 if self.layout.bounds("layers")[1] > 1 else 2)
        strides = [max(map(abs, o)) for m in rules.moves if not m.spends for o in m.offsets]
        time = cells * rounds * min(each.cost for each in rules.moves) // max([1, *strides]) ** 2
        walls = self.layout.bounds("height")[1] + self.layout.bounds("width")[1]
        if rules.breaking and not rules.breaking.spends:
            return (walls - 3) * (rules.breaking.cost + min(each.cost for each in rules.moves))
        return time * 3 // 4

    def _of_stated(self, rules: Rules) -> Iterator[Mistake]:
        if rules.uses_budget:
            yield from misreadings.of_budget(rules, self.layout)
        if rules.keys:
            yield from misreadings.of_keys(rules)
        if isinstance(rules.hazard, Spreading):
            yield from hazard_misreadings.of_spreading(rules, rules.hazard, self.layout)
        elif rules.hazard:
            yield from hazard_misreadings.of_shifting(rules)
        if (self.layout.cases or 0) > 1:
            yield from hazard_misreadings.of_cases(rules)
        yield from misreadings.of_start_and_goal(rules, self.layout)
        yield from misreadings.of_moves(rules, self.layout)

    def _of_own(self, rules: OwnRules) -> Iterator[Mistake]:
        def played(search: StateSearch) -> Callable[[Maze], str]:
            return lambda maze: rules.say(search.time(maze))

        def part(number: int, state: Any) -> Hashable:
            is_long = isinstance(state, tuple) and number < len(state)
            return state[:number] + state[number + 1 :] if is_long else state  # type: ignore[no-any-return]

        for sentence, moves in rules.misreadings.items():
            search = StateSearch(replace(rules, moves=moves))
            yield Mistake(slug(sentence), sentence, played(search), is_rare=True)
        for number, word in enumerate(("first", "second")):
            search = StateSearch(rules, partial(part, number))
            sentence = f"the visited set forgot the {word} part of the state"
            yield Mistake(f"visited-forgets-{word}", sentence, played(search), is_rare=True)

    def _of_answers(self) -> Iterator[Mistake]:
        rules = self.rules

        def timed(change: Callable[[int], int | None], said: Rules | OwnRules = rules) -> Any:
            return lambda maze: said.say(
                None if (t := self.search.time(maze)) is None else change(t)
            )

        if (most := rules.most_moves) is not None:
            for word, limit in (("less", most - 1), ("more", most + 1)):
                sentence = f"the limit were {limit} {rules.unit}s"
                answer = timed(int, replace(rules, most_moves=limit))
                yield Mistake(f"limit-one-{word}", sentence, answer, True, max(limit, most))
        if rules.answer(1) == rules.answer(2):
            return
        free = replace(rules, most_moves=None)
        for word, step in (("less", -1), ("more", 1)):
            sentence = f"it counted one {rules.unit} too {'few' if step < 0 else 'many'}"
            yield Mistake(f"counts-one-{word}", sentence, timed(step.__add__, free))
        for bound in [each for each in _INFINITIES if each < self.longest_time]:
            sentence = f"it took {bound + 1:,} {rules.unit}s for infinity"
            answer = timed(partial(_up_to, bound))
            yield Mistake(f"infinity-of-{bound + 1}", sentence, answer, shown_by_time=bound + 2)

    def _of_sides(self) -> Iterator[Mistake]:
        layout, rules = self.layout, self.rules
        if not isinstance(rules, Rules) or isinstance(layout.height, int):
            return

        def reflowed(maze: Maze) -> Maze:
            return maze.with_cells(maze.cells, maze.height)

        def squared(maze: Maze) -> Maze:
            side = min(maze.height, maze.width)
            rows = [row[:side] for r, row in enumerate(maze.rows) if r % maze.height < side]
            return replace(maze, rows=tuple(rows))

        sentence = "the height and the width were swapped"
        yield Mistake("sides-swapped", sentence, misreadings.played(rules, reflowed))
        sentence = "both sides were as long as the shorter one"
        yield Mistake("one-side-for-both", sentence, misreadings.played(rules, squared))


def _up_to(bound: int, time: int) -> int | None:
    return time if time <= bound else None
