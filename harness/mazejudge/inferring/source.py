"""Writes a layout, with what the samples show of its values, as the source of a `read`."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain, count

from mazejudge.inferring import numbers, words
from mazejudge.inferring.columns import Column, Group, array_column, row_columns
from mazejudge.inferring.graphs import Edges, find_edges
from mazejudge.inferring.layout import (
    Array,
    Count,
    CountedArray,
    Field,
    Item,
    Loop,
    Query,
    Row,
    Sighting,
    Sightings,
    query_forms,
)

_INDENT = "    "


def read_source(layout: Sequence[Item], seen: Sightings, near: bool) -> str:
    """With `near`, it allows only what is within the samples' own ranges."""
    lines = _Writer(seen, near).block(layout)
    return "".join(f"{line}\n" for line in ["def read(reader):", *lines])


class _Writer:
    def __init__(self, seen: Sightings, near: bool) -> None:
        self._seen = seen
        self._near = near
        self._taken: set[str] = set()
        self._integers: dict[Field, numbers.Named] = {}
        self._remarks: list[str] = []
        sizes = [item.count for item in seen if isinstance(item, Array | Loop) and item.count]
        self._counts = {field for size in sizes for field in size.fields}
        loops = [item for item in seen if isinstance(item, Loop) and len(item.body) > 1]
        self._cases = {field for loop in loops if loop.count for field in loop.count.fields}
        self._edges = {i: e for i in list(seen) if isinstance(i, Loop) and (e := self._edges_of(i))}
        self._counts |= {edges.vertices for edges in self._edges.values()}
        for row in [item for item in seen if isinstance(item, Row) and item.width == 1]:
            (column,) = self._columns(row)
            self._counts.update(() if column.numbers else column.length_fields[-1:])

    def block(self, items: Sequence[Item]) -> list[str]:
        return [_INDENT + line for item in items for line in self._statement(item)]

    def _statement(self, item: Item) -> list[str]:
        self._remarks = []
        if isinstance(item, Loop):
            call = self._edge_list(item) if item in self._edges else self._table(item)
            if call is None:
                return self._loop(item)
        elif isinstance(item, Row):
            call = self._row(item)
        elif isinstance(item, Array):
            call = self._array(item)
        elif isinstance(item, CountedArray):
            call = self._counted(self._seen[item])
        elif isinstance(item, Query):
            call = self._query(self._seen[item])
        else:
            call = self._text(self._seen[item])
        return [call + f"  # Samples: {', '.join(self._remarks)}" * bool(self._remarks)]

    def _loop(self, loop: Loop) -> list[str]:
        if loop.count:
            return [f"for _ in range({self._count(loop.count)}):", *self.block(loop.body)]
        if not loop.last_line:
            return ["while True:", *self.block(loop.body), *_break_if("reader.at_end()")]
        head = loop.body[0]
        assert isinstance(head, Row)
        columns = self._columns(head)
        closing = [int(t) if t.lstrip("-").isdigit() else t for t in loop.last_line]
        last = {f"END{i or ''}": _literal(each) for i, each in enumerate(closing)}
        forms = f"{_form(last)}, {_form(self._fields(columns))}"
        lines = [f"line = reader.one_of({forms})", f"if line == {_python(closing)}:", "    break"]
        lines += [f"{targets}line"] if (targets := self._targets(columns)) else []
        return ["while True:", *(_INDENT + line for line in lines), *self.block(loop.body[1:])]

    def _row(self, row: Row) -> str:
        columns = self._columns(row)
        first = columns[0]
        if row.width == 1 and not (first.numbers or first.is_real or words.choices(first.tokens)):
            if letters := self._letters(first):
                return f"reader.word({self._length(first)}, {_python(letters)})"
            return f"reader.line({_python(words.pattern(first.tokens, self._near))})"
        method = "integers" if all(column.numbers for column in columns) else "fields"
        fields = _keywords(self._fields(columns))
        return f"{self._targets(columns)}reader.{method}({fields})"

    def _array(self, array: Array) -> str:
        column, size = array_column(self._seen[array]), array.count
        if (first := numbers.first_of_permutations(column)) is not None:
            return f"reader.permutation({self._count(size)}{', first=0' * (not first)})"
        if size == Count(size.fields, plus=-1) and numbers.are_parents(column):
            return f"reader.parents({self._count(Count(size.fields))})"
        return f"reader.array({self._count(size)}, {self._elements(column)})"

    def _counted(self, sightings: Sequence[Sighting]) -> str:
        sizes = [Group(each.lines[0].tokens[:1], each.known) for each in sightings]
        size = _keywords(self._fields([Column(sizes, is_count=True)]))
        column = array_column(sightings, start=1)
        return f"reader.counted({size}, {self._elements(column) if column.groups else 'V=(0, 9)'})"

    def _query(self, sightings: Sequence[Sighting]) -> str:
        forms, kind = [], self._name(("TYPE",))
        for key, lines in query_forms(sightings).items():
            first, *columns = row_columns(Row(len(lines[0].lines[0].tokens)), lines, set())
            value = first.numbers[0] if first.numbers else key
            forms.append(_form({kind: _literal(value), **self._fields(columns)}))
        return f"reader.one_of({', '.join(forms)})"

    def _text(self, sightings: Sequence[Sighting]) -> str:
        lines = [sighting.lines[0] for sighting in sightings]
        pattern = words.numbers_pattern([line.tokens for line in lines])
        # It must match a sample both as it is and once its spacing has been mended.
        texts = [text for line in lines for text in {line.text, " ".join(line.tokens)}]
        pattern = pattern or words.pattern(texts, self._near)
        return f"reader.line({_python(pattern)})"

    def _table(self, loop: Loop) -> str | None:
        """A loop over one kind of line, as a single call."""
        if not loop.count or len(loop.body) > 1:
            return None
        (item,), height = loop.body, self._count(loop.count)
        if isinstance(item, Array):
            column = array_column(self._seen[item])
            if numbers.orders(column, near=False):
                return None
            field = _keywords(self._fields([column]))
            return f"reader.matrix({height}, {self._count(item.count)}, {field})"
        if not isinstance(item, Row):
            return None
        first, *others = columns = self._columns(item)
        if not (others or first.numbers or first.is_real) and (letters := self._letters(first)):
            width = self._length(first)
            if not width.startswith("(") and (first.length_fields or len(first.tokens[0]) > 1):
                return f"reader.grid({height}, {width}, {self._cells(loop, letters)})"
        return f"reader.rows({height}, {_keywords(self._fields(columns))})"

    def _cells(self, grid: Loop, letters: str) -> str:
        grids = ["".join(line.text for line in each.lines) for each in self._seen[grid]]
        unique = "".join(cell for cell in letters if all(each.count(cell) == 1 for each in grids))
        is_shown = len(grids) > 1 or len(set(grids[0])) <= 5
        more = f", exactly_one={_python(unique)}" * (is_shown and 0 < len(unique) < len(letters))
        return f"cells={_python(letters)}{more}"

    def _edges_of(self, loop: Loop) -> Edges | None:
        row, sightings = loop.body[0], self._seen[loop]
        if not (loop.count and len(loop.body) == 1 and isinstance(row, Row) and row.width >= 2):
            return None
        sizes = [field for field in sightings[0].known if all(field in s.known for s in sightings)]
        items = list(self._seen)
        follows_array = any(isinstance(item, Array) for item in items[: items.index(loop)])
        return find_edges(loop.count, sightings, sizes, follows_array)

    def _edge_list(self, loop: Loop) -> str:
        edges, (row,) = self._edges[loop], loop.body
        assert loop.count
        assert isinstance(row, Row)
        arguments = [self._count(Count((edges.vertices,)))]
        if not edges.is_tree:
            arguments += [self._count(loop.count), *["directed=True"] * edges.is_directed]
            arguments += ["connected=True"] * edges.is_connected
        arguments += ["first=0"] * (not edges.first)
        arguments += filter(None, [_keywords(self._fields(self._columns(row)[2:], "W"))])
        return f"reader.{'tree' if edges.is_tree else 'graph'}({', '.join(arguments)})"

    def _columns(self, row: Row) -> list[Column]:
        return row_columns(row, self._seen[row], self._counts)

    def _elements(self, column: Column) -> str:
        orders = (f", {order}=True" for order in numbers.orders(column, self._near))
        return _keywords(self._fields([column])) + "".join(orders)

    def _fields(self, columns: Sequence[Column], wish: str = "") -> dict[str, str]:
        """Names them, and gives the source of each one's bounds or pattern."""
        fields = {}
        for column in columns:
            name = self._name(wish + self._usual_names(column))
            fields[name] = self._field(column)
            if column.numbers:
                low, high = min(column.numbers), max(column.numbers)
                self._remarks.append(f"{name} {low}" + f" to {high}" * (high > low))
                if column.field:
                    self._integers[column.field] = numbers.Named(name, column)
        return fields

    def _field(self, column: Column) -> str:
        if column.numbers:
            return _python(numbers.integer_bounds(column, self._integers, self._near))
        if column.is_real:
            return _python(numbers.real_bounds(column, self._near))
        if choices := words.choices(column.tokens):
            return f"{{{', '.join(map(_python, choices))}}}"
        return _python(words.pattern(column.tokens, self._near))

    def _letters(self, column: Column) -> str:
        """Empty if a word has more form than its letters and its length."""
        is_number = all(token.isdigit() and token[0] != "0" for token in column.tokens)
        letters = words.alphabet(column.tokens, self._near)
        has_form = words.template(column.tokens, self._near) or (is_number and len(letters) > 2)
        return "" if has_form and not column.length_fields else letters

    def _length(self, column: Column) -> str:
        if fields := [field for field in column.length_fields[-1:] if field in self._integers]:
            return self._count(Count((fields[0],)))
        shortest, longest = words.lengths(column.tokens, self._near)
        return str(shortest) if shortest == longest else _python((shortest, longest))

    def _usual_names(self, column: Column) -> str:
        if column.is_count:
            return "T" * (column.field in self._cases and not self._taken) + "NMKQ"
        if not (column.numbers or column.is_real):
            return "SUV"
        return "XYZPRGHJ" if column.field else "ABCDEF"

    def _name(self, wishes: Sequence[str]) -> str:
        numbered = (f"{wishes[0]}{number}" for number in count(2))
        self._taken.add(name := next(n for n in chain(wishes, numbered) if n not in self._taken))
        return name

    def _targets(self, columns: Sequence[Column]) -> str:
        """The left side of an assignment that keeps the counts of a line."""
        names = [
            self._integers[each.field].name.lower() if each.is_count and each.field else "_"
            for each in columns
        ]
        if set(names) == {"_"}:
            return ""
        return f"{', '.join(names)} = " if len(names) > 1 else f"({names[0]},) = "

    def _count(self, size: Count) -> str:
        factors = [str(size.times)] * (size.times > 1)
        factors += [self._integers[field].name.lower() for field in size.fields]
        if not factors:
            return str(size.plus)
        return " * ".join(factors) + f" {'-+'[size.plus > 0]} {abs(size.plus)}" * bool(size.plus)


def _break_if(condition: str) -> Iterator[str]:
    yield f"{_INDENT}if {condition}:"
    yield f"{_INDENT * 2}break"


def _literal(value: int | str) -> str:
    """The field that allows this value alone."""
    return _python((value, value)) if isinstance(value, int) else f"{{{_python(value)}}}"


def _keywords(fields: dict[str, str]) -> str:
    return ", ".join(f"{name}={field}" for name, field in fields.items())


def _form(fields: dict[str, str]) -> str:
    return "{" + ", ".join(f'"{name}": {field}' for name, field in fields.items()) + "}"


def _python(value: object) -> str:
    """A literal. Whatever a sample holds stays inside its quotes."""
    if isinstance(value, tuple | list):
        brackets = "()" if isinstance(value, tuple) else "[]"
        return brackets[0] + ", ".join(map(_python, value)) + brackets[1]
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False) if value.isprintable() else ascii(value)
    digits = str(value).lstrip("-")
    if len(digits) > 5 and digits.rstrip("0") == "1":
        return f"{str(value).removesuffix(digits)}10**{len(digits) - 1}"
    return f"{value:_}" if len(digits) > 4 else str(value)
