"""How people get each stated rule wrong. Each is the reference search, with one thing changed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from mazejudge_reference.kit.layout import Layout
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.mistakes import Answering, Mistake, direction, slug
from mazejudge_reference.kit.plan import Quirks, Wrap
from mazejudge_reference.kit.rules import (
    DIAGONALS,
    EVERY_CELL,
    OFF_THE_EDGE,
    Cells,
    Moves,
    Rules,
)
from mazejudge_reference.kit.search import GridSearch

Edit = Callable[[Maze], Maze]

BLOCKED = "\x7f"
"""A cell of no problem's alphabet, so nothing enters it."""

_WRAPS = {
    Wrap.FLAT_INDEX: ("rows-wrap", "could go from the end of one row to the start of the next"),
    Wrap.NEGATIVE_INDEX: ("negative-index", "came round to the far side at index -1"),
    Wrap.STACKED_LAYERS: ("layers-touch", "could go from a layer's last row to the next's first"),
}


def played(rules: Rules, edit: Edit | None = None, **quirks: Any) -> Callable[[Maze], str]:
    """The answers under these rules and quirks, to the maze as `edit` leaves it."""
    search = GridSearch(rules, Quirks(**quirks))
    return lambda maze: rules.say(search.time(edit(maze) if edit else maze))


def agreed(plays: Sequence[Callable[[Maze], str]], maze: Maze) -> str | None:
    """The answer that all the forms of one mistake give, if they give the same."""
    first, *others = plays
    said = first(maze)
    return said if all(other(maze) == said for other in others) else None


def in_any_order(rules: Rules, play: Callable[[Rules], Callable[[Maze], str]]) -> Answering:
    """For a mistake whose answer depends on which of two moves is tried first."""

    def reordered(turn: int, way: int) -> Rules:
        turned = [(m, (*m.offsets[turn:], *m.offsets[:turn])[::way]) for m in rules.moves[::way]]
        return replace(rules, moves=[replace(moves, offsets=offsets) for moves, offsets in turned])

    plays: list[Callable[[Maze], str]] = []  # Made on first use, for a quick start.

    def answer(maze: Maze) -> str | None:
        plays[:] = plays or [play(reordered(turn, way)) for turn in (0, 2) for way in (1, -1)]
        return agreed(plays, maze)

    return answer


def without(moves: Sequence[Moves], offset: tuple[int, ...]) -> list[Moves]:
    return [replace(m, offsets=[each for each in m.offsets if each != offset]) for m in moves]


def offsets_of(moves: Sequence[Moves]) -> list[tuple[int, ...]]:
    return list(dict.fromkeys(offset for each in moves for offset in each.offsets))


def wraps(layout: Layout) -> Iterator[tuple[Wrap, str, str]]:
    for wrap, words in _WRAPS.items():
        if not layout.walled and (wrap != Wrap.STACKED_LAYERS or layout.bounds("layers")[1] > 1):
            yield wrap, *words


def only_one(cell: str, others: str, keep: Callable[[str, str], int]) -> Edit:
    """Keeps the one such cell that `keep` finds: `str.find` or `str.rfind`."""

    def edit(maze: Maze) -> Maze:
        at, rest = keep(maze.cells, cell), maze.cells.replace(cell, others)
        return maze if at < 0 else maze.with_cells(rest[:at] + cell + rest[at + 1 :])

    return edit


def one_of_many(rules: Rules, cell: str, noun: str) -> Iterator[Mistake]:
    for which, keep in (("first", str.find), ("last", str.rfind)):
        sentence = f"only the {which} {noun} in the input counted"
        # Some programs walk over the others, and some leave them in the way.
        plays = [played(rules, only_one(cell, others, keep)) for others in (rules.floor, BLOCKED)]
        yield Mistake(f"{which}-{slug(noun)}-only", sentence, partial(agreed, plays))


def of_moves(rules: Rules, layout: Layout) -> Iterator[Mistake]:
    who, offsets = f"the {rules.walker}", offsets_of(rules.moves)
    for offset in offsets:
        verb = f"move {direction(offset)}" if any(offset) else "wait"
        lost = replace(rules, moves=without(rules.moves, offset))
        sentence = f"{who} could not {verb}"
        yield Mistake(f"cannot-{slug(verb)}", sentence, played(lost), is_lost_move=True)
    if not set(DIAGONALS.offsets) & set(offsets):
        slanted = replace(rules, moves=[*rules.moves, DIAGONALS.costing(rules.moves[0].cost)])
        yield Mistake("moves-diagonally", f"{who} could move diagonally", played(slanted))
    elif others := [each for each in rules.moves if each.offsets != DIAGONALS.offsets]:
        straight = played(replace(rules, moves=others))
        yield Mistake("no-diagonals", f"{who} could not move diagonally", straight)
    for wrap, name, words in wraps(layout) if rules.goal != OFF_THE_EDGE else ():
        yield Mistake(name, f"{who} {words}", played(rules, wrap=wrap))
    extras = [*rules.costs.values(), rules.breaking.cost if rules.breaking else 0]
    if any(extras) or len({each.cost for each in rules.moves}) > 1:
        sentence = "the first route to reach a cell were the cheapest, as in a plain BFS"
        yield Mistake("ignores-costs", sentence, in_any_order(rules, _fewest_moves), is_rare=True)


def _fewest_moves(rules: Rules) -> Callable[[Maze], str]:
    """The cost of the route that a search finds if it takes all moves for equal."""
    breaking = rules.breaking and replace(rules.breaking, cost=0)
    moves, costs = [each.costing(1) for each in rules.moves], dict.fromkeys(rules.costs, 0)
    search = GridSearch(replace(rules, moves=moves, breaking=breaking, costs=costs))
    of_move = {offset: each.cost for each in rules.moves for offset in each.offsets}
    extra = {**rules.costs, rules.wall: rules.breaking.cost if rules.breaking else 0}

    def answer(maze: Maze) -> str:
        found, cells = search.explore(maze), maze.cells
        entered = sum(extra.get(cells[cell], 0) for cell in found.route_cells[1:])
        return rules.say(
            None if found.time is None else entered + sum(of_move[m] for m in found.moves)
        )

    return answer


def of_start_and_goal(rules: Rules, layout: Layout) -> Iterator[Mistake]:
    search = GridSearch(rules)
    for role, cells in (("start", rules.start), ("goal", rules.goal)):
        if isinstance(cells, Cells) and cells.most != 1:
            yield from one_of_many(rules, cells.cell, role)
    if rules.goal == OFF_THE_EDGE:
        for offset in (each for each in offsets_of(rules.moves) if sum(map(abs, each)) == 1):
            sentence = f"there were no way out by moving {direction(offset)}"
            answer = played(rules, closed_exit=offset)
            yield Mistake(f"no-exit-{slug(direction(offset))}", sentence, answer)
    if rules.goal == EVERY_CELL:

        def latest(maze: Maze) -> str:
            return rules.say(max(0, *search.explore(maze).walker_times))

        yield Mistake("overlooks-unreached", "cells that are never reached did not count", latest)
    soonest = int(rules.goal == OFF_THE_EDGE)
    can_meet = len(rules.corners) == 2 and layout.fits(Maze((".",), 1, layout.bounds("budget")[0]))
    if soonest or rules.goal == EVERY_CELL or can_meet:

        def never_at_once(maze: Maze) -> str:
            time = search.time(maze)
            return rules.say(None if time == soonest else time)

        sentence = "the goal were looked for only after a move, and never at the start"
        if all(each.cost for each in rules.moves):
            yield Mistake("misses-goal-at-start", sentence, never_at_once, shown_by_time=soonest)


def of_budget(rules: Rules, layout: Layout) -> Iterator[Mistake]:
    what = "walls were broken" if rules.breaking else "special moves were made"
    most = layout.bounds("budget")[1]

    def with_budget(change: Callable[[int], int]) -> Answering:
        return played(rules, lambda maze: replace(maze, budget=change(maze.budget)))

    forgets = in_any_order(rules, lambda each: played(each, budgets_told_apart=1))
    sentence = f"the visited set forgot how many {what}"
    yield Mistake("visited-forgets-budget", sentence, forgets, is_rare=True)
    less = with_budget(lambda budget: max(budget - 1, 0))
    yield Mistake("budget-one-less", "the budget were one less", less, is_rare=most > 1)
    more = with_budget(lambda budget: budget + 1)
    yield Mistake("budget-one-more", "the budget were one more", more, is_rare=most > 1)
    yield Mistake("budget-unlimited", "the budget had no end", with_budget(lambda n: 2 * n + 20))
    if most > 1:
        roughly = in_any_order(rules, lambda each: played(each, budgets_told_apart=2))
        sentence = f"the visited set knew whether any {what}, but not how many"
        yield Mistake("visited-knows-any-spent", sentence, roughly, is_rare=True)
        yield Mistake("budget-of-one", "the budget were always 1", with_budget(lambda _: 1))
    if {each.spends for each in rules.moves} == {True, False}:
        sentence = "the special moves had to be used up before any other"
        yield Mistake("spends-first", sentence, played(rules, spends_first=True))


def of_keys(rules: Rules) -> Iterator[Mistake]:
    assert rules.keys
    last_key, count = rules.keys.keys[-1], len(rules.keys.keys)

    def remembering(what: Callable[[int], int]) -> Answering:
        return in_any_order(rules, lambda each: played(each, remembers_keys=what))

    faults: dict[str, tuple[str, Answering]] = {
        "visited-forgets-keys": ("the visited set forgot the keys", remembering(lambda _: 0)),
        "visited-counts-keys": (
            "the visited set knew how many keys were held, but not which",
            remembering(int.bit_count),
        ),
        "door-takes-key": (
            "a door used its key up",
            played(rules, open_door=lambda held, key: held ^ key if held & key else None),
        ),
        "key-toggles": ("taking a key again lost it", played(rules, take_key=int.__xor__)),
        "keys-add-up": ("taking a key again added its bit", played(rules, take_key=int.__add__)),
        "one-key-at-a-time": (
            "each key took the place of those before it",
            played(rules, take_key=lambda _, key: key),
        ),
        "any-key-fits": (
            "any key opened any door",
            played(rules, open_door=lambda held, _: held or None),
        ),
        "doors-are-open": ("doors needed no key", played(rules, open_door=lambda held, _: held)),
        "last-key-unknown": (
            f"the key {last_key} were never taken",
            played(rules, take_key=lambda held, key: (held | key) % (1 << count - 1)),
        ),
    }
    if isinstance(rules.start, Cells):
        closed = played(rules, closed=rules.start.cell)
        faults["start-is-wall"] = ("the start could not be entered again", closed)
    rare = ("visited-counts-keys", "door-takes-key", "key-toggles", "keys-add-up")
    for name, (sentence, answer) in faults.items():
        yield Mistake(name, sentence, answer, is_rare=name in rare)
