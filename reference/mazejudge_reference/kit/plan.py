"""Turns rules into the tables of `_search.c`. With quirks, they are those of a faulty program."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from mazejudge_reference.kit.rules import (
    EVERY_CELL,
    OFF_THE_EDGE,
    STEPS,
    Cells,
    Moves,
    Rules,
    Shifting,
    Spreading,
)

_OUTSIDE, _REACHED = "\0", "\2"
_START, _GOAL, _SOURCE, _BURNS = 1, 2, 4, 8
_BLOCKED = 0xFFFF


class Wrap(IntEnum):
    """Where a move off the grid leads."""

    NOWHERE = 0
    FLAT_INDEX = 1
    NEGATIVE_INDEX = 2
    STACKED_LAYERS = 3


def _take(held: int, key: int) -> int:
    return held | key


def _open(held: int, key: int) -> int | None:
    return held if held & key else None


@dataclass(frozen=True, kw_only=True)
class Quirks:
    """Departures from the rules that no other rules could state."""

    wrap: Wrap = Wrap.NOWHERE
    closed: str = ""
    """Open cells that are taken for walls."""
    closed_exit: tuple[int, ...] | None = None
    budgets_told_apart: int = 0
    """By the visited set: 1 tells nothing, 2 only whether any was spent. 0 tells all."""
    spends_first: bool = False
    take_key: Callable[[int, int], int] = _take
    open_door: Callable[[int, int], int | None] = _open
    """From the keys held and the door's key, as bits, to the keys held after; None if shut."""
    remembers_keys: Callable[[int], int] = int
    hazard_wrap: Wrap = Wrap.NOWHERE
    hazard_delay: int = 0
    hazard_crosses_walls: bool = False
    enters_sources: bool = False
    ends_with_hazard: bool = False
    checked_shifts: tuple[int, int] = (-1, 0)
    """The first and last moment, from the arrival, at which a shifting wall keeps a walker out."""
    remembers_time: bool = True


def make_plan(rules: Rules, quirks: Quirks) -> tuple[object, ...]:
    hazard = rules.hazard
    spread = _offsets(hazard.moves) if isinstance(hazard, Spreading) else []
    shift = hazard.by if isinstance(hazard, Shifting) else (0, 0)
    offsets = [*_offsets(rules.moves), *spread, (0, 0, 0)]
    held = range(1 << len(rules.keys.keys) if rules.keys else 1)
    planes = [quirks.remembers_keys(keys) for keys in held]
    is_plain = quirks == Quirks() and not rules.keys and not any(shift)
    return (
        _kinds(rules, quirks),
        tuple(_passes(rules, quirks)),
        b"".join(_keys_after(rules, quirks, keys) for keys in held),
        array("H", planes).tobytes(),
        max(planes) + 1,
        max(abs(part) for offset in offsets for part in offset[1:]),
        max(abs(offset[0]) for offset in offsets),
        rules.goal == EVERY_CELL,
        quirks.wrap,
        is_plain,
        is_plain and _is_only_steps(rules),
        quirks.budgets_told_apart,
        (_packed(spread), quirks.hazard_wrap, quirks.hazard_delay, quirks.ends_with_hazard),
        (*shift, *quirks.checked_shifts, quirks.remembers_time),
    )


def _is_only_steps(rules: Rules) -> bool:
    hazard_moves = rules.hazard.moves if isinstance(rules.hazard, Spreading) else rules.moves
    return [*rules.moves] == [*hazard_moves] == [STEPS] and not (rules.breaking or rules.costs)


def _offsets(moves: Iterable[Moves]) -> list[tuple[int, ...]]:
    return [offset for each in moves for offset in each.offsets]


def _packed(offsets: Iterable[tuple[int, ...]]) -> bytes:
    return array("b", [part for offset in offsets for part in offset]).tobytes()


def _kinds(rules: Rules, quirks: Quirks) -> bytes:
    kinds, hazard = bytearray(256), rules.hazard
    if isinstance(rules.start, Cells):
        kinds[ord(rules.start.cell)] |= _START
    if isinstance(rules.goal, Cells):
        kinds[ord(rules.goal.cell)] |= _GOAL
    elif rules.goal in (EVERY_CELL, OFF_THE_EDGE):
        kinds[ord(rules.floor if rules.goal == EVERY_CELL else _OUTSIDE)] |= _GOAL
    if hazard:
        kinds[ord(hazard.cell)] |= _SOURCE
    if isinstance(hazard, Spreading):
        spared = hazard.cell + hazard.spares + (rules.keys.doors if rules.keys else "")
        spared += "" if quirks.hazard_crosses_walls else rules.wall
        for cell in set(rules.alphabet + _REACHED) - set(spared):
            kinds[ord(cell)] |= _BURNS
    return bytes(kinds)


def _entering(rules: Rules, quirks: Quirks) -> dict[str, tuple[int, int]]:
    """The extra cost of each cell that can be entered, and what it takes from the budget."""
    closed = rules.wall + quirks.closed
    if isinstance(rules.hazard, Spreading) and not quirks.enters_sources:
        closed += rules.hazard.cell
    cells = rules.alphabet + _REACHED + _OUTSIDE * (rules.goal == OFF_THE_EDGE)
    entering = {cell: (rules.costs.get(cell, 0), 0) for cell in cells if cell not in closed}
    if rules.breaking:
        entering[rules.wall] = (rules.breaking.cost, rules.breaking.spends)
    return entering


def _passes(rules: Rules, quirks: Quirks) -> Iterator[tuple[int, bool, bytes, bytes]]:
    entering = _entering(rules, quirks)
    for moves in rules.moves:
        waits_its_turn = quirks.spends_first and not moves.spends
        parts = [[each] for each in moves.offsets] if quirks.closed_exit else [list(moves.offsets)]
        for extra in sorted({cost for cost, _ in entering.values()}):
            for offsets in parts:
                spends = array("H", [_BLOCKED]) * 256
                for cell, (cost, spent) in entering.items():
                    if cost == extra and (cell, offsets) != (_OUTSIDE, [quirks.closed_exit]):
                        spends[ord(cell)] = spent + moves.spends
                yield moves.cost + extra, waits_its_turn, spends.tobytes(), _packed(offsets)


def _keys_after(rules: Rules, quirks: Quirks, held: int) -> bytes:
    after = array("H", [held]) * 256
    keys, doors = (rules.keys.keys, rules.keys.doors) if rules.keys else ("", "")
    for number, (key, door) in enumerate(zip(keys, doors, strict=True)):
        after[ord(key)] = quirks.take_key(held, 1 << number) % (1 << len(keys))
        opened = quirks.open_door(held, 1 << number)
        after[ord(door)] = _BLOCKED if opened is None else opened
    return after.tobytes()
