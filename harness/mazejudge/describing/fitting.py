"""Makes old values fit a part whose count or bounds have changed, altering as few as it can."""

from collections.abc import Callable, Sequence
from itertools import chain, permutations
from typing import Any

from mazejudge.describing.parts import Part, Step
from mazejudge.describing.patterns import is_match
from mazejudge.describing.walking import Impossible
from mazejudge.model.edges import Components, GraphKind, graph_fault, possible_edges

MOST_VALUES = 6_500_000
"""In one input. A letter counts as a quarter, and a line that is read by itself as four more."""


def cost(part: Part, count: int) -> int:
    return count * part.stride // (4 if part.layout in ("word", "grid") else 1) + 4


def check_possible(part: Part, count: int) -> None:
    if count < 0 or part.width < 0 or (part.layout == "grid" and count and not part.width):
        raise Impossible(f"{part.key} has a count below its least")
    for column in part.columns if count * part.width else ():
        if column.high - column.low + 1 < (count if part.distinct and not column.pattern else 1):
            raise Impossible(f"the bounds of {column.name} leave too few values")
    cells = count * part.width
    if part.once and (cells < len(part.once) or len(part.once) > part.columns[0].high < cells - 1):
        raise Impossible("the grid has no room for the cells that it must have")
    if part.graph:
        least, most = possible_edges(len(vertices_of(part)), part.graph)
        if not least <= count <= most:
            raise Impossible(f"such a graph has {least} to {most} edges, not {count}")


def vertices_of(part: Part) -> range:
    return range(part.columns[0].low, min(part.columns[0].high + 1, 2**62))


def fitted(part: Part, old: Step, fresh: Callable[[Part], Step]) -> Step:
    """`fresh` supplies what `old` lacks. Raises `Impossible`."""
    count = int(part.count_)
    if part.lengths:
        if part.lengths.low > part.lengths.high:
            raise Impossible(f"the bounds of {part.lengths.name} leave no value")
        count = min(max(old.length, part.lengths.low), part.lengths.high)
    check_possible(part, count)
    values = old.values[: count * part.stride]
    if old.part.stride != part.stride or len(values) < count * part.stride:
        spare = fresh(part._replace(count_=count, lengths=None)).items()
        items = [*old.items(), *spare[old.length :]]
        padded = ([*item, *more[len(item) :]] for item, more in zip(items, spare, strict=False))
        values = [value for item in padded for value in item[: part.stride]]
    _clamp(part, values)
    if part.graph:
        values = _as_graph(Step(part, values), part.graph)
    elif part.is_parents:
        values = [min(value, part.columns[0].low + at) for at, value in enumerate(values)]
    elif part.once:
        _place_once(part, values)
    if part.distinct and len(set(values)) < count:
        values = _spread(part, values)
    return Step(part, sorted(values) if part.is_sorted else values)


def form_for(forms: Sequence[Part], old: Step) -> Part:
    """The form that `old` was in: the first with its names that its values are furthest within."""

    def misfit(form: Part) -> tuple[bool, list[bool]]:
        pairs = zip(form.columns, old.part.columns, strict=False)
        names = [[column.name for column in each.columns] for each in (form, old.part)]
        return names[0] != names[1], [one != other for one, other in pairs]

    return forms[0] if len(forms) == 1 else min(forms, key=misfit)


def _clamp(part: Part, values: list[Any]) -> None:
    width = len(part.columns)
    for index, column in enumerate(part.columns):
        own = values[index::width]
        if column.pattern:
            if part.layout != "rest" and not all(
                isinstance(text, str) and is_match(column.pattern, text, not part.gap)
                for text in own
            ):
                raise Impossible(f"{column.name} must match {column.pattern}")
        elif column.above or column.below:
            for start in range(0, len(values), width):
                low, high = part.limits(index, values[start : start + index])
                if low > high:
                    raise Impossible(f"the bounds of {column.name} leave no value")
                values[start + index] = int(min(max(values[start + index], low), high))
        elif own and (min(own) < column.low or max(own) > column.high):
            low, high = int(column.low), int(column.high)
            values[index::width] = [min(max(value, low), high) for value in own]


def _spread(part: Part, values: list[Any]) -> list[Any]:
    """Distinct values in the same order by size."""
    (column,) = part.columns
    if column.pattern:
        raise Impossible(f"the values of {column.name} must be distinct")
    least, spread = int(column.low), list(values)
    for rank, at in enumerate(sorted(range(len(values)), key=values.__getitem__)):
        spread[at] = min(max(values[at], least), int(column.high) - (len(values) - 1 - rank))
        least = spread[at] + 1
    return spread


def _place_once(part: Part, values: list[int]) -> None:
    common = next((c for c in range(part.columns[0].high + 1) if c not in part.once), part.once[0])
    places = {cell: values.index(cell) for cell in part.once if cell in values}
    values[:] = [common if value in part.once else value for value in values]
    free = (at for at in range(len(values)) if at not in places.values())
    for cell in part.once:
        values[places[cell] if cell in places else next(free)] = cell


def _as_graph(step: Step, kind: GraphKind) -> list[Any]:
    """Edges that break the kind get other ends, and keep their other values."""
    vertices = vertices_of(step.part)
    if not graph_fault(vertices, step.column(0), step.column(1), kind):
        return step.values
    edges, components, seen = step.items(), Components(), set()
    is_forest = kind.acyclic and not kind.directed
    is_ordered = kind.acyclic or not kind.directed
    spare = len(edges) - (len(vertices) - 1) * kind.connected

    def takes(u: int, v: int) -> bool:
        nonlocal spare
        pair = (min(u, v), max(u, v)) if is_ordered else (u, v)
        if (u == v and (kind.simple or kind.acyclic)) or (kind.simple and pair in seen):
            return False
        if not components.join(u, v):
            if is_forest or not spare:
                return False
            spare -= 1
        seen.add(pair)
        return True

    broken = [edge for edge in edges if not takes(edge[0], edge[1])]
    few = vertices[: 2 * len(edges) + 2]
    offers = chain(permutations(few, 2), [(few[0], few[-1])] * len(broken))
    for edge in broken:
        edge[:2] = next(pair for pair in offers if takes(*pair))
    for edge in edges if kind.acyclic and kind.directed else ():
        edge[:2] = sorted(edge[:2])
    return list(chain.from_iterable(edges))
