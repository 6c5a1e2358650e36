"""The console. Colour goes only to a terminal, and not with NO_COLOR."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import IO

from rich.console import Console
from rich.text import Text

from mazejudge.base.text import printable
from mazejudge.model.verdict import Verdict
from mazejudge.reports.wording import run_notes

_COLOURS = {Verdict.AC: "green", Verdict.WA: "red", Verdict.RE: "red", Verdict.JE: "magenta"}
_PIPED_WIDTH = 100


def make_console(file: IO[str] | None = None) -> Console:
    file = file or sys.stdout
    return Console(
        file=file,
        markup=False,
        emoji=False,
        highlight=False,
        soft_wrap=True,  # Paths and commands stay whole, to be copied.
        color_system=None if os.environ.get("NO_COLOR") else "auto",
        width=shutil.get_terminal_size().columns if file.isatty() else _PIPED_WIDTH,
    )


def safe(value: object, style: str = "") -> Text:
    """Anything that came from outside goes through here."""
    return Text(printable(str(value)), style)


def badge(verdict: Verdict) -> Text:
    return Text(verdict, f"bold {_COLOURS.get(verdict, 'yellow')}")


def print_table(
    console: Console, headings: Sequence[str], rows: Iterable[Sequence[Text | str]]
) -> None:
    """A heading that starts with `>` aligns its column to the right."""
    from rich.table import Table

    table = Table(box=None, header_style="bold", pad_edge=False)
    for heading in headings:
        is_number = heading.startswith(">")
        table.add_column(
            heading.lstrip(">"),
            justify="right" if is_number else "left",
            overflow="fold",
            no_wrap=is_number,
        )
    for row in rows:
        table.add_row(*(safe(cell) if isinstance(cell, str) else cell for cell in row))
    lines = [
        Text.assemble(*((part.text, part.style or "") for part in line))
        for line in console.render_lines(table, pad=False)
    ]
    for line in lines:
        line.rstrip()
    console.print(Text("\n").join(lines))


def print_notes(console: Console, notes: Iterable[str], sandbox: bool, time_scale: float) -> None:
    for note in run_notes(tuple(notes), sandbox, time_scale):
        console.print(safe(f"note: {note}", "yellow"))


def seconds(value: float) -> str:
    return f"{value:.3f} s"


def mebibytes(value: float) -> str:
    return f"{value:.1f} MiB"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
