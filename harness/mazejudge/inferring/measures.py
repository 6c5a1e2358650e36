"""Numbers that describe an input, chosen so that a statement's usual rules are bounds on them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import Any

from mazejudge.describing.parts import Step

Measures = dict[str, int]
"""By their descriptions. One that counts something is left out when it is 0."""
_Table = dict[str, list[Any]]
"""The values of one call of the reader, by name."""
COUNT = "the number of "
_MOST_PAIRED, _MOST_SUMMED = 10, 6


def measures_of(steps: Sequence[Step]) -> Measures:
    found: dict[str, list[int]] = defaultdict(list)
    scalars: dict[str, int] = {}
    for step in _with_values(steps):
        numbers, words = _tables(step)
        for name, value in (*_of_numbers(numbers, scalars), *_of_words(words)):
            found[name].append(value)
        if step.part.layout == "line":
            scalars |= {name: values[0] for name, values in numbers.items()}
    measures: Measures = {}
    for name, values in found.items():
        if not name.startswith(COUNT):
            measures |= {f"the least {name}": min(values), f"the greatest {name}": max(values)}
        elif any(values):
            measures[name] = sum(values)
    return measures


def magnitudes_of(steps: Sequence[Step]) -> Measures:
    """How far from 0 each named number gets, and how long each word."""
    found: Measures = {}
    for numbers, words in map(_tables, _with_values(steps)):
        sizes = {name: max(map(abs, values)) for name, values in numbers.items()}
        sizes |= {f"the length of {name}": max(map(len, each)) for name, each in words.items()}
        found |= {name: max(size, found.get(name, 0)) for name, size in sizes.items()}
    return found


def _with_values(steps: Sequence[Step]) -> Iterator[Step]:
    return (step for step in steps if step.values and step.part.layout != "end")


def _tables(step: Step) -> tuple[_Table, _Table]:
    numbers, words = {}, {}
    for index, column in enumerate(step.part.columns):
        values = step.column(index)
        if step.part.layout in ("word", "grid"):
            words[f"the {step.part.layout}"] = ["".join(map(column.token, values))]
        elif column.is_integer:
            numbers[column.name] = values
        elif column.places is None:
            words[column.name] = list(map(column.token, values))
    return numbers, words


def _of_numbers(table: _Table, scalars: dict[str, int]) -> Iterator[tuple[str, int]]:
    for name, values in table.items():
        yield from ((name, pick(values)) for pick in (min, max))
        yield f"sum of {name}", sum(values)
        yield f"{COUNT}odd {name}", sum(value % 2 for value in values)
        yield f"{COUNT}even {name}", sum(1 - value % 2 for value in values)
        yield f"{COUNT}{name} that are 0", values.count(0)
        yield f"{COUNT}repeats in {name}", len(values) - len(set(values))
        yield f"{COUNT}falls in {name}", sum(a > b for a, b in pairwise(values))
        yield f"{COUNT}lists of {name} that start with 0", values[0] == 0
        yield f"{COUNT}{name} above their place", sum(v > at for at, v in enumerate(values, 1))
        for other, value in list(scalars.items())[-_MOST_PAIRED:]:
            if other != name:
                yield from ((f"{name} - {other}", pick(values) - value) for pick in (min, max))
                yield f"sum of {name} - {other}", sum(values) - value
    for one, other in combinations(table, 2):
        gaps = [a - b for a, b in zip(table[one], table[other], strict=True)]
        yield from ((f"{one} - {other}", pick(gaps)) for pick in (min, max))
        yield f"{COUNT}{one} that equal {other}", gaps.count(0)
    if len(table) > 1:
        rows = list(zip(*table.values(), strict=True))
        yield f"{COUNT}repeated rows of {', '.join(table)}", len(rows) - len(set(rows))
        yield (
            f"{COUNT}overlaps of {', '.join(table)}",
            sum(a[-1] >= b[0] for a, b in pairwise(rows)),
        )
        yield from _of_arithmetic(table) if len(table) <= _MOST_SUMMED else ()


def _of_arithmetic(table: _Table) -> Iterator[tuple[str, int]]:
    first = {name: values[0] for name, values in table.items()}
    for one, other in permutations(first, 2):
        yield f"2{one} - {other}", 2 * first[one] - first[other]
    for one, other in combinations(first, 2):
        yield f"{one} + {other}", first[one] + first[other]
        for third in (name for name in first if name not in (one, other)):
            yield f"{one} + {other} - {third}", first[one] + first[other] - first[third]
            yield f"{one} * {other} - {third}", first[one] * first[other] - first[third]


def _of_words(table: _Table) -> Iterator[tuple[str, int]]:
    for name, words in table.items():
        yield from ((f"length of {name}", pick(map(len, words))) for pick in (min, max))
        yield f"{COUNT}repeats in {name}", len(words) - len(set(words))
        for letter, count in Counter("".join(words)).items():
            yield f"{COUNT}{letter!r} in {name}", count
        for end, at in (("start", 0), ("end", -1)):
            for word in words:
                yield f"{COUNT}{_kind(word[at])} at the {end} of {name}", 1


def _kind(letter: str) -> str:
    return "letters" if letter.isalpha() else "digits" if letter in "123456789" else repr(letter)
