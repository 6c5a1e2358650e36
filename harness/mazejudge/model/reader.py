"""One reader for parsing and validating, so that the two cannot drift apart.

What is ambiguous or broken raises `InvalidInput`. What is only a matter of form (CRLF, a trailing
space) is read through and recorded in `form_faults`: `solve` ignores those, `validate` reports
them, and `validate --fix` rewrites them.
"""

import operator
import re
from collections.abc import Callable, Mapping
from itertools import islice
from typing import Any, NoReturn, TypeVar, cast

from mazejudge.base.errors import InvalidInput, UsageError
from mazejudge.model.edges import TREE, GraphKind, graph_fault
from mazejudge.model.fields import Bound, Field, Scope, is_integer, only_field
from mazejudge.model.grids import read_grid, read_spaced_grid, read_word
from mazejudge.model.lines import TOKEN, Lines, quote
from mazejudge.model.values import Values

Value = TypeVar("Value")
ENDS = ("the first vertex", "the second vertex")
"""The names of an edge's ends. No keyword can clash with them."""


class InputText(str):
    """A whole input's text, where its value may stand. It needs no `write`."""


class Reader:
    """Reads one input line by line. A problem's `read` function receives it."""

    def __init__(self, data: bytes | str, source: str = "<input>") -> None:
        self._lines = Lines(data, source)
        self._scope = Scope()
        self._values = Values(self._lines, self._scope)

    @property
    def form_faults(self) -> list[InvalidInput]:
        """The first place of each kind of fault in form, in the file's order."""
        return sorted(self._lines.faults.values(), key=lambda fault: (fault.line, fault.column))

    @property
    def line_number(self) -> int:
        """That of the line read last, counted from 1. Keep it to pass to `fail` later."""
        return self._lines.number

    def integers(self, **bounds: tuple[Bound, Bound]) -> list[int]:
        """Read a line of named integers, each within inclusive bounds: `integers(N=(1, 9))`.

        A bound may name an earlier value: `integers(L=(1, "N"), R=("L+1", "N"))`.
        """
        return self._values.line((bounds,))

    def fields(self, **fields: Field) -> list[Any]:
        """Read a line of integers, reals and words: `fields(OP={"+", "-"}, X=(0, 1, 6))`."""
        return self._values.line((fields,))

    def one_of(self, *forms: Mapping[str, Field]) -> list[Any]:
        """Read a line in the first of these forms that fits it. Each is what `fields` takes."""
        if not forms:
            raise UsageError("`one_of` needs at least one form, such as {'T': (1, 1)}")
        return self._values.line(forms)

    def total(self, **totals: Bound) -> None:
        """Limit the sum of every value of that name from here on: `total(N=200_000)`."""
        self._scope.start_totals(totals)

    def array(
        self, count: int, *, distinct: bool = False, sorted: bool = False, **bounds: Field
    ) -> list[Any]:
        """Read a line of `count` values that share a name and bounds: `array(n, A=(1, 9))`.

        `sorted` values never decrease.
        """
        name, field, distinct, sorted = array_field(bounds, distinct, sorted)
        values = self._values.array(count, name, field)
        return self._checked(values, 0, name, distinct, sorted)

    def counted(
        self, *, distinct: bool = False, sorted: bool = False, **bounds: Field
    ) -> list[Any]:
        """Read a line with a count and then as many values: `counted(K=(0, n), A=(1, 9))`."""
        count, (name, field) = counted_fields(bounds)
        return self._checked(self._values.counted(*count, name, field), 1, name, distinct, sorted)

    def permutation(self, count: int, *, first: int = 1) -> list[int]:
        """Read a line with 1 to `count` in some order."""
        bounds: dict[str, Any] = {"the permutation": (first, first + count - 1)}
        return self.array(count, distinct=True, **bounds)

    def parents(self, count: int, *, first: int = 1) -> list[int]:
        """Read a tree as a line with the parents of vertices 2 to `count`, each a lower vertex."""
        values = self._values.array(max(count - 1, 0), "the parents", (first, first + count - 2))
        for at, parent in enumerate(values):
            if parent > first + at:
                cause = f"expected the parent of {first + at + 1} to be below it, found {parent}"
                self._fail_at(at, cause)
        return values

    def rows(self, count: int, /, **fields: Field) -> list[tuple[Any, ...]]:
        """Read `count` lines of the same fields: `rows(q, L=(1, n), R=("L", n))`."""
        return self._values.rows(count, fields)

    def matrix(self, height: int, width: int, /, **bounds: Field) -> list[list[Any]]:
        """Read `height` lines of `width` values: `matrix(r, c, A=(-1, 1))`."""
        name, field = only_field(bounds, "matrix")
        if (values := self._values.block(height, width, name, field)) is None:
            return [self._values.array(width, name, field) for _ in range(height)]
        return [values[start : start + width] for start in range(0, len(values), width)]

    def tree(self, count: int, /, *, first: int = 1, **fields: Field) -> list[tuple[Any, ...]]:
        """Read the `count - 1` edges of a tree: two vertices, then each named value."""
        return self._edges(range(first, first + count), max(count - 1, 0), TREE, fields)

    def graph(
        self,
        vertices: int,
        edges: int,
        /,
        *,
        directed: bool = False,
        simple: bool = True,
        connected: bool = False,
        acyclic: bool = False,
        first: int = 1,
        **fields: Field,
    ) -> list[tuple[Any, ...]]:
        """Read edges as `tree` does. A `simple` graph has no loop and no edge twice."""
        kind = GraphKind(directed, simple, connected, acyclic)
        return self._edges(range(first, first + vertices), edges, kind, fields)

    def word(self, length: int | tuple[Bound, Bound], letters: str) -> str:
        """Read a line of `length` of those letters. The length may be a pair of bounds."""
        pair = length if isinstance(length, tuple | list) else (length, length)
        least, most = (self._scope.bound(each, "a word's length") for each in pair)
        return read_word(self._lines, least, int(most), letters)

    def line(self, pattern: str) -> str:
        """Read a line that matches a regular expression: `line("[a-z]{1,100}")`."""
        line = self._lines.next(f"a line like {pattern}")
        if re.fullmatch(pattern, line):
            return line
        proper = " ".join(TOKEN.findall(line))
        if not re.fullmatch(pattern, proper):
            self.fail(f"expected a line like {pattern}, found {quote(line)}")
        self._lines.check_spacing(line, proper)
        return proper

    def at_end(self) -> bool:
        """Whether every line has been read, for inputs that do not say how long they are."""
        return self._lines.at_end()

    def rest(self) -> str:
        """All that has not been read, unchecked, with LF line ends."""
        lines = self._lines.ahead(len(self._lines.lines))
        self._lines.number += len(lines)
        return "".join(f"{line}\n" for line in lines)

    def grid(
        self,
        height: int,
        width: int,
        *,
        cells: str,
        exactly_one: str = "",
        spaced: bool = False,
        spelling: Mapping[str, str] | None = None,
    ) -> tuple[str, ...]:
        """Read `height` rows of `width` characters, each one of `cells`.

        Every character of `exactly_one` must occur once in the grid. If the cells are `spaced`,
        `spelling` may give the token that is written for a character: `{"#": "-1"}`.
        """
        if spaced or spelling:
            tokens = {(spelling or {}).get(cell, cell): cell for cell in cells}
            return read_spaced_grid(self._lines, height, width, tokens, exactly_one)
        return read_grid(self._lines, height, width, cells, exactly_one)

    def fail(
        self, cause: str, *, column: int = 1, lines_back: int = 0, line: int | None = None
    ) -> NoReturn:
        """Reject the input at `line`, or `lines_back` non-blank lines before the one read last.

        Given neither, a cause such as "N must be even" is placed where that value was read.
        """
        self._lines.fail(cause, column=column, lines_back=lines_back, line=line)

    def _edges(
        self, vertices: range, count: int, kind: GraphKind, fields: Mapping[str, Field]
    ) -> list[tuple[Any, ...]]:
        ends = dict.fromkeys(ENDS, (vertices.start, vertices.stop - 1))
        edges = self._values.rows(count, {**ends, **fields})
        if kind.simple or kind.connected or kind.acyclic:
            tails, heads = (list(map(operator.itemgetter(end), edges)) for end in (0, 1))
            if fault := graph_fault(vertices, tails, heads, kind):
                self.fail(fault[1], lines_back=count - 1 - fault[0])
        return edges

    def _checked(
        self, values: list[Any], start: int, name: str, distinct: bool, is_sorted: bool
    ) -> list[Any]:
        if is_sorted and any(map(operator.gt, values, islice(values, 1, None))):
            at = next(i for i in range(1, len(values)) if values[i - 1] > values[i])
            cause = f"expected {name} sorted, found {values[at]} after {values[at - 1]}"
            self._fail_at(start + at, cause)
        if distinct and len(set(values)) < len(values):
            firsts: dict[Any, int] = {}
            at = next(i for i, value in enumerate(values) if firsts.setdefault(value, i) < i)
            cause = f"expected distinct values of {name}, found {values[at]} again"
            self._fail_at(start + at, cause)
        return values

    def _fail_at(self, index: int, cause: str) -> NoReturn:
        tokens = TOKEN.finditer(self._lines.lines[self._lines.number - 1])
        column = next(islice(tokens, index, None)).start() + 1
        self.fail(cause, column=column, line=self._lines.number)


def array_field(
    bounds: Mapping[str, Field], distinct: Any, is_sorted: Any
) -> tuple[str, Any, bool, bool]:
    """An array may itself be named `distinct` or `sorted`."""
    if not bounds and isinstance(distinct or is_sorted, tuple | list):
        return "distinct" if distinct else "sorted", distinct or is_sorted, False, False
    return *only_field(bounds, "array"), distinct, is_sorted


def counted_fields(bounds: Mapping[str, Field]) -> list[tuple[str, Any]]:
    if len(bounds) != 2 or not is_integer(next(iter(bounds.values()))):
        raise UsageError("`counted` needs the count and the values, such as K=(0, 5), A=(1, 9)")
    return list(bounds.items())


def read_whole(read: Callable[[Reader], Value], reader: Reader) -> Value:
    """Apply a problem's `read`, and reject whatever it leaves over.

    If it returns nothing, the input's value is its text.
    """
    value = read(reader)
    reader._lines.expect_end()
    return cast(Value, InputText(proper_text(reader))) if value is None else value


def proper_text(reader: Reader) -> str:
    """The input that it has read, without its faults of form."""
    return reader._lines.proper_text()
