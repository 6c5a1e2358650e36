"""Reads rows of characters."""

import re
from collections.abc import Iterable, Mapping
from typing import NoReturn

from mazejudge.model.lines import BLANK, TOKEN, Lines, name_of, quote

_PIECE_CELLS = 30_000


def read_grid(
    lines: Lines, height: int, width: int, cells: str, exactly_one: str
) -> tuple[str, ...]:
    rows = lines.ahead(height)
    if len(rows) == height and _is_clean(rows, width, cells, exactly_one):
        lines.number += height
        return tuple(rows)
    places: dict[str, str] = {}
    rows = [_row(lines, i, height, width, cells, exactly_one, places) for i in range(height)]
    _expect_all(lines, exactly_one, places)
    return tuple(rows)


def read_spaced_grid(
    lines: Lines, height: int, width: int, cells: Mapping[str, str], exactly_one: str
) -> tuple[str, ...]:
    """`cells` gives the character that stands for each token."""
    rows = _packed(lines.ahead(height), width, cells)
    if len(rows) == height and _is_clean(rows, width, "".join(cells.values()), exactly_one):
        lines.number += height
        return tuple(rows)
    rows = []
    places: dict[str, str] = {}
    for index in range(height):
        line = lines.next(f"row {index + 1} of {height}")
        tokens = list(TOKEN.finditer(line))
        for token in tokens[:width]:
            column = token.start() + 1
            if token[0] not in cells:
                cause = f"expected one of {', '.join(map(repr, cells))}, found {quote(token[0])}"
                lines.fail(cause, column=column)
            if cells[token[0]] in exactly_one:
                _place(lines, token[0], column, places)
        if len(tokens) != width:
            column = tokens[width].start() + 1 if len(tokens) > width else len(line) + 1
            cause = f"expected {width} cells in row {index + 1}, found {len(tokens)}"
            lines.fail(cause, column=column)
        lines.check_spacing(line, " ".join(token[0] for token in tokens))
        rows.append("".join(cells[token[0]] for token in tokens))
    _expect_all(lines, [token for token, cell in cells.items() if cell in exactly_one], places)
    return tuple(rows)


def _packed(rows: list[str], width: int, cells: Mapping[str, str]) -> list[str]:
    """The rows with one character for each token. Nothing, unless single spaces part them."""
    text = "\n".join(rows) + "\n"
    spelt = {token: cell for token, cell in cells.items() if token != cell}
    if any(cell in text for cell in spelt.values()):
        return []
    for token in sorted(spelt, key=len, reverse=True):
        text = text.replace(token, spelt[token])
    if text[1::2] != (" " * (width - 1) + "\n") * len(rows):
        return []
    text = text[::2]
    return [text[start : start + width] for start in range(0, len(text), width)]


def _place(lines: Lines, cell: str, column: int, places: dict[str, str]) -> None:
    if cell in places:
        cause = f"expected exactly one {cell!r}, found a second"
        lines.fail(f"{cause} (the first is at {places[cell]})", column=column)
    places[cell] = f"line {lines.number}, column {column}"


def _expect_all(lines: Lines, cells: Iterable[str], places: dict[str, str]) -> None:
    for cell in cells:
        if cell not in places:
            lines.fail(f"expected exactly one {cell!r} in the grid that ends here, found none")


def read_word(lines: Lines, least: int, most: int, letters: str) -> str:
    if most == 0 or (least == 0 and lines.ahead(1) == [""]):
        lines.skip_empty()
        return ""
    wanted = f"{most} letters" if least == most else f"{least} to {most} letters"
    line = word = lines.next(f"a word of {wanted}")
    if not set(word) <= set(letters):
        lines.check_spacing(line, word := BLANK.sub("", line))
        lines.mend(word := _mend_case(lines, line, word, letters))
    if not least <= len(word) <= most:
        lines.fail(f"expected {wanted}, found {len(word)}", column=_column_of(line, most))
    return word


def _row(
    lines: Lines,
    index: int,
    height: int,
    width: int,
    cells: str,
    unique: str,
    places: dict[str, str],
) -> str:
    line = lines.next(f"row {index + 1} of {height}")
    row = BLANK.sub("", line)
    lines.check_spacing(line, row)
    if not set(row) <= set(cells):
        row = _mend_case(lines, line, row, cells)
        lines.mend(row)
    if len(row) != width:
        _fail_width(lines, line, row, index, width)
    for cell in unique:
        for match in re.finditer(re.escape(cell), row):
            _place(lines, cell, _column_of(line, match.start()), places)
    return row


def _mend_case(lines: Lines, line: str, row: str, cells: str) -> str:
    for char in sorted(set(row) - set(cells), key=row.index):
        column, proper = _column_of(line, row.index(char)), char.swapcase()
        if not char.isascii() or proper not in cells:
            allowed = ", ".join(map(repr, cells))
            lines.fail(f"expected one of {allowed}, found {char!r}", column=column)
        case = "lower" if char.islower() else "upper"
        cause = f"expected {proper!r}, found {case}-case {char!r}"
        lines.note("case", cause, lines.number, column)
        row = row.replace(char, proper)
    return row


def _fail_width(lines: Lines, line: str, row: str, index: int, width: int) -> NoReturn:
    cause = f"expected {width} cells in row {index + 1}, found {len(row)}"
    if len(row) > width:
        lines.fail(cause, column=_column_of(line, width))
    if blank := BLANK.search(line[: _column_of(line, len(row) - 1)]):
        lines.fail(f"{cause} ({name_of(blank[0])} is not a cell)", column=blank.start() + 1)
    lines.fail(cause, column=len(row) + 1)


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
    for token in TOKEN.finditer(line):
        if cell_index < len(token[0]):
            return token.start() + cell_index + 1
        cell_index -= len(token[0])
    return len(line) + 1
