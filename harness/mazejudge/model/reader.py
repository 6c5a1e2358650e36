"""One reader for parsing and validating, so that the two cannot drift apart.

What is ambiguous or broken raises `InvalidInput`. What is only a matter of form (CRLF, a trailing
space) is read through and recorded in `form_faults`: `solve` ignores those, `validate` reports
them, and `validate --fix` rewrites them.
"""

import re
from collections.abc import Callable
from typing import NoReturn, TypeVar

from mazejudge.base.errors import InvalidInput
from mazejudge.base.text import decode

_BLANKS = " \t\xa0\u2007\u202f\u3000\u200b\ufeff"
_BLANK_NAMES = {" ": "a space", "\t": "a tab", "\xa0": "a no-break space"}
_TOKEN = re.compile(f"[^{_BLANKS}]+")
_BLANK = re.compile(f"[{_BLANKS}]")
_PIECE_CELLS = 30_000
_INTEGER = re.compile(r"[+-]?[0-9]{1,100}")
_PROPER_INTEGERS = re.compile(r"(?:(?:0|-?[1-9][0-9]{0,99})(?: (?!$)|$))++")

Value = TypeVar("Value")


class Reader:
    """Reads one input line by line. A problem's `read` function receives it."""

    def __init__(self, data: bytes | str, source: str = "<input>") -> None:
        self._source = source
        self._faults: dict[str, InvalidInput] = {}
        self._line_number = 0
        self._lines_of_names: dict[str, int] = {}
        if isinstance(data, bytes):
            data, encoding = decode(data, "cp1252")  # For its no-break space.
            if encoding:
                self._note("encoding", f"expected plain UTF-8, found {encoding}", 1, 1)
        self._lines = self._split_lines(data)

    @property
    def form_faults(self) -> list[InvalidInput]:
        """The first place of each kind of fault in form, in the file's order."""
        return sorted(self._faults.values(), key=lambda fault: (fault.line, fault.column))

    @property
    def line_number(self) -> int:
        """That of the line read last, counted from 1. Keep it to pass to `fail` later."""
        return self._line_number

    def integers(self, **bounds: tuple[int, int]) -> list[int]:
        """Read a line of named integers, each within inclusive bounds: `integers(N=(1, 9))`."""
        wanted = " ".join(bounds)
        line = self._next_line(f"a line with {wanted}")
        self._lines_of_names.update(dict.fromkeys(bounds, self._line_number))
        tokens = list(_TOKEN.finditer(line))
        values = [
            self._integer(token, name, *bounds[name])
            for token, name in zip(tokens, bounds, strict=False)
        ]
        if len(tokens) < len(bounds):
            missing = list(bounds)[len(tokens)]
            self.fail(f"expected {missing}, found the end of the line", column=len(line) + 1)
        if len(tokens) > len(bounds):
            extra = tokens[len(bounds)]
            self.fail(
                f"expected the end of the line after {wanted}, found {_quote(extra[0])}",
                column=extra.start() + 1,
            )
        self._check_spacing(line, " ".join(token[0] for token in tokens))
        return values

    def array(self, count: int, **bounds: tuple[int, int]) -> list[int]:
        """Read a line of `count` integers that share a name and bounds: `array(n, A=(1, 9))`."""
        ((name, (low, high)),) = bounds.items()
        if count == 0:
            following = self._lines[self._line_number : self._line_number + 1]
            self._line_number += following == [""]
            return []
        line = self._next_line(f"a line with {count} values of {name}")
        self._lines_of_names[name] = self._line_number
        if _PROPER_INTEGERS.fullmatch(line):
            values = list(map(int, line.split()))
            if len(values) == count and low <= min(values) and max(values) <= high:
                return values
        tokens = list(_TOKEN.finditer(line))
        if len(tokens) != count:
            column = tokens[count].start() + 1 if len(tokens) > count else len(line) + 1
            self.fail(f"expected {count} values of {name}, found {len(tokens)}", column=column)
        values = [self._integer(token, name, low, high) for token in tokens]
        self._check_spacing(line, " ".join(token[0] for token in tokens))
        return values

    def line(self, pattern: str) -> str:
        """Read a line that matches a regular expression: `line("[a-z]{1,100}")`."""
        line = self._next_line(f"a line like {pattern}")
        proper = " ".join(_TOKEN.findall(line))
        if re.fullmatch(pattern, line):
            return line
        if not re.fullmatch(pattern, proper):
            self.fail(f"expected a line like {pattern}, found {_quote(line)}")
        self._check_spacing(line, proper)
        return proper

    def rest(self) -> str:
        """All that has not been read, unchecked, with LF line ends."""
        lines, self._line_number = self._lines[self._line_number :], len(self._lines)
        return "".join(f"{line}\n" for line in lines)

    def grid(
        self, height: int, width: int, *, cells: str, exactly_one: str = ""
    ) -> tuple[str, ...]:
        """Read `height` rows of `width` characters, each one of `cells`.

        Every character of `exactly_one` must occur once in the grid.
        """
        rows = self._lines[self._line_number : self._line_number + height]
        if len(rows) == height and _is_clean(rows, width, cells, exactly_one):
            self._line_number += height
            return tuple(rows)
        places: dict[str, str] = {}
        rows = [self._row(i, height, width, cells, exactly_one, places) for i in range(height)]
        for cell in exactly_one:
            if cell not in places:
                self.fail(f"expected exactly one {cell!r} in the grid that ends here, found none")
        return tuple(rows)

    def fail(
        self, cause: str, *, column: int = 1, lines_back: int = 0, line: int | None = None
    ) -> NoReturn:
        """Reject the input at `line`, or `lines_back` non-blank lines before the one read last.

        Given neither, a cause such as "N must be even" is placed where that value was read.
        """
        if line is None:
            subject = re.match(r"\w*", "" if lines_back or column != 1 else cause)
            line = self._lines_of_names.get(subject[0] if subject else "", self._line_number)
        for _ in range(lines_back):
            line -= 1
            while line > 1 and not self._lines[line - 1].strip(_BLANKS):
                line -= 1
        raise InvalidInput(cause, self._source, max(line, 1), column)

    def _expect_end(self) -> None:
        if (line := self._skip_blank_lines()) is not None:
            self.fail(f"expected the end of the input, found an extra line {_quote(line)}")

    def _split_lines(self, text: str) -> list[str]:
        if "\r" in text:
            before = text[: text.index("\r")]
            kind = "Windows line ends (CRLF)" if "\r\n" in text else "old Mac line ends (CR)"
            line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
            self._note("line ends", f"expected LF line ends, found {kind}", line, column)
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if text.endswith("\x1a"):
            text = text[:-1]
            cause = "expected the end of the input, found a Ctrl-Z character"
            self._note("ctrl-z", cause, text.count("\n") + 1, len(text) - text.rfind("\n"))
        lines = text.split("\n")
        if lines[-1]:
            cause = "expected a newline at the end of the file, found none"
            self._note("last newline", cause, len(lines), len(lines[-1]) + 1)
            return lines
        return lines[:-1]

    def _skip_blank_lines(self) -> str | None:
        while self._line_number < len(self._lines):
            line = self._lines[self._line_number]
            self._line_number += 1
            if line.strip(_BLANKS):
                return line
            self._note("blank line", "expected no blank line, found one", self._line_number, 1)
        return None

    def _next_line(self, wanted: str) -> str:
        line = self._skip_blank_lines()
        if line is None:
            cause = f"expected {wanted}, found the end of the input"
            raise InvalidInput(cause, self._source, self._line_number + 1, 1)
        return line

    def _integer(self, token: re.Match[str], name: str, low: int, high: int) -> int:
        text, column = token[0], token.start() + 1
        if not _INTEGER.fullmatch(text) or not low <= int(text) <= high:
            cause = f"expected {name}, an integer from {low} to {high}, found {_quote(text)}"
            self.fail(cause, column=column)
        if str(int(text)) != text:
            cause = f"expected {name} written as {int(text)}, found {_quote(text)}"
            self._note("spelling", cause, self._line_number, column)
        return int(text)

    def _row(
        self, index: int, height: int, width: int, cells: str, unique: str, places: dict[str, str]
    ) -> str:
        line = self._next_line(f"row {index + 1} of {height}")
        row = _BLANK.sub("", line)
        self._check_spacing(line, row)
        if not set(row) <= set(cells):
            row = self._mend_case(line, row, cells)
        if len(row) != width:
            self._fail_width(line, row, index, width)
        for cell in unique:
            for match in re.finditer(re.escape(cell), row):
                column = _column_of(line, match.start())
                if cell in places:
                    cause = f"expected exactly one {cell!r}, found a second"
                    self.fail(f"{cause} (the first is at {places[cell]})", column=column)
                places[cell] = f"line {self._line_number}, column {column}"
        return row

    def _mend_case(self, line: str, row: str, cells: str) -> str:
        for char in sorted(set(row) - set(cells), key=row.index):
            column, proper = _column_of(line, row.index(char)), char.swapcase()
            if not char.isascii() or proper not in cells:
                allowed = ", ".join(map(repr, cells))
                self.fail(f"expected one of {allowed}, found {char!r}", column=column)
            case = "lower" if char.islower() else "upper"
            cause = f"expected {proper!r}, found {case}-case {char!r}"
            self._note("case", cause, self._line_number, column)
            row = row.replace(char, proper)
        return row

    def _fail_width(self, line: str, row: str, index: int, width: int) -> NoReturn:
        cause = f"expected {width} cells in row {index + 1}, found {len(row)}"
        if len(row) > width:
            self.fail(cause, column=_column_of(line, width))
        if blank := _BLANK.search(line.rstrip(_BLANKS)):
            self.fail(f"{cause} ({_name(blank[0])} is not a cell)", column=blank.start() + 1)
        self.fail(cause, column=len(row) + 1)

    def _check_spacing(self, line: str, proper: str) -> None:
        if line == proper:
            return
        number, inner = self._line_number, line.strip(_BLANKS)
        start = line.index(inner)
        if start:
            self._note("indent", f"expected no indentation, found {_name(line[0])}", number, 1)
        if (end := start + len(inner)) < len(line):
            cause = f"expected the end of the line, found trailing whitespace ({_name(line[end])})"
            self._note("trailing", cause, number, end + 1)
        if inner != proper:
            at = next(i for i, (a, b) in enumerate(zip(inner, proper, strict=False)) if a != b)
            cause = f"expected {_name(proper[at])}, found {_name(inner[at])}"
            self._note(f"separator {inner[at]}", cause, number, start + at + 1)

    def _note(self, kind: str, cause: str, line: int, column: int) -> None:
        if kind not in self._faults:
            self._faults[kind] = InvalidInput(cause, self._source, line, column)


def read_whole(read: Callable[[Reader], Value], reader: Reader) -> Value:
    """Apply a problem's `read`, and reject whatever it leaves over."""
    value = read(reader)
    reader._expect_end()
    return value


def _is_clean(rows: list[str], width: int, cells: str, exactly_one: str) -> bool:
    """The fast path: one pass of C code, in pieces small enough to stay in the cache."""
    common = "".join(cell for cell in cells if cell not in exactly_one).encode()
    step = _PIECE_CELLS // (width + 1) + 1
    pieces = ("".join(rows[start : start + step]) for start in range(0, len(rows), step))
    rest = b"".join(
        [piece.encode(errors="surrogatepass").translate(None, common) for piece in pieces]
    )
    return (
        len(rest) == len(exactly_one)
        and sorted(rest) == sorted(exactly_one.encode())
        and set(map(len, rows)) == {width}
        and cells.isascii()
    )


def _column_of(line: str, cell_index: int) -> int:
    """The column of the cell that has `cell_index` cells before it, blanks skipped."""
    for token in _TOKEN.finditer(line):
        if cell_index < len(token[0]):
            return token.start() + cell_index + 1
        cell_index -= len(token[0])
    return len(line) + 1


def _name(char: str) -> str:
    return _BLANK_NAMES.get(char, repr(char))


def _quote(text: str) -> str:
    return repr(text if len(text) <= 30 else text[:30] + "...")
