"""The table that compares a few solutions' time and memory, test by test."""

from rich.console import Console
from rich.text import Text

from mazejudge.model.results import CaseResult, Judgement
from mazejudge.model.verdict import Verdict
from mazejudge.reports.terminal import badge, mebibytes, print_table, safe, seconds, shortened
from mazejudge.reports.wording import all_case_names, as_name

MOST_SOLUTIONS = 8
_MOST_ROWS = 12
_COLUMN_WIDTH, _NAME_WIDTH = 24, 20


def print_side_by_side(console: Console, judgement: Judgement, every_case: bool) -> None:
    """Unless `every_case`, a long set shows its failures and its slowest tests."""
    columns = {
        result.path: {case.name: case for case in result.cases}
        for result in judgement.submissions
        if result.cases
    }
    if len(columns) < 2:
        return
    names = [n for n in all_case_names(judgement) if any(n in each for each in columns.values())]

    def interest(name: str) -> tuple[bool, float]:
        cases = [each[name] for each in columns.values() if name in each]
        return any(c.verdict is not Verdict.AC for c in cases), max(c.cpu_seconds for c in cases)

    chosen = set(names if every_case else sorted(names, key=interest)[-_MOST_ROWS:])
    headings = shortened([as_name(path) for path in columns], _COLUMN_WIDTH)
    cases = list(columns.values())
    step = max(2, (console.width - _NAME_WIDTH) // _COLUMN_WIDTH) if console.is_terminal else 99
    for start in range(0, len(cases), step):
        part = slice(start, start + step)
        rows = [
            [safe(name), *(_cell(each.get(name)) for each in cases[part])]
            for name in names
            if name in chosen
        ]
        print_table(console, ("case", *(f">{each}" for each in headings[part])), rows)
        console.print()
    if len(chosen) < len(names):
        console.print(f"({len(names) - len(chosen):,} quicker cases; --table lists them all)\n")


def _cell(case: CaseResult | None) -> Text:
    if case is None:
        return Text("not run", "dim")
    verdict = Text() if case.verdict is Verdict.AC else badge(case.verdict).append(" ")
    return Text.assemble(verdict, f"{seconds(case.cpu_seconds)} {mebibytes(case.memory_mib):>9}")
