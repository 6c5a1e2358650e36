"""The flags that write reports to files."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar

import click

import mazejudge

if TYPE_CHECKING:
    from mazejudge.api.reports import Result

_FLAGS = {
    "html": ("FILE", "Write a report that works offline."),
    "pages": ("DIR", "Write a page for each contestant, with no secret test."),
    "junit": ("FILE", "Write JUnit XML."),
    "csv": ("FILE", "Write a grade book."),
}

_Function = Callable[..., None]
_Found = TypeVar("_Found", "mazejudge.StressResult", "mazejudge.AuditResult")


class Reports:
    """The files that were asked for. Their paths are tried at once, not after a long run."""

    def __init__(self, paths: dict[str, str]) -> None:
        self._paths = paths
        if paths:
            from mazejudge.reports.destinations import check_destinations

            check_destinations(paths)

    def write(self, result: "Result", problem: "mazejudge.Problem[Any] | None") -> None:
        """Call it before printing: a closed pipe must not cost the files."""
        if self._paths:
            from mazejudge.base.text import printable

            click.echo(printable(f"Writing {', '.join(self._paths.values())}..."), err=True)
            mazejudge.write_reports(result, problem, **self._paths)

    def write_or_note(self, result: _Found, problem: "mazejudge.Problem[Any] | None") -> _Found:
        """The result, with a note if a file could not be written: it must still be printed."""
        from mazejudge.stressing.later_steps import later_step

        errors: list[str] = []
        with later_step("writing the reports", errors):
            self.write(result, problem)
        return replace(result, notes=(*result.notes, *errors), errors=(*result.errors, *errors))


def report_options(*kinds: str) -> Callable[[_Function], _Function]:
    """Add these flags to a command, which gets them as one argument, `reports`."""

    def decorate(command: _Function) -> _Function:
        @wraps(command)
        def with_reports(**options: Any) -> None:
            paths = {kind: path for kind in kinds if (path := options.pop(kind)) is not None}
            command(reports=Reports(paths), **options)

        for kind in reversed(kinds):
            metavar, text = _FLAGS[kind]
            click.option(f"--{kind}", metavar=metavar, help=text)(with_reports)
        return with_reports

    return decorate
