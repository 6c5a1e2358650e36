"""`write_reports`: results as files."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from mazejudge.api.problems import load_problem
from mazejudge.auditing.results import AuditResult
from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath
from mazejudge.model.problem import Problem
from mazejudge.model.results import Judgement
from mazejudge.reports.destinations import check_destinations, set_aside
from mazejudge.stressing.results import StressResult

Result = Judgement | StressResult | AuditResult


def write_reports(
    result: Result,
    problem: str | Problem[Any] | None = None,
    *,
    html: StrPath | None = None,
    pages: StrPath | None = None,
    junit: StrPath | None = None,
    csv: StrPath | None = None,
) -> list[str]:
    """Write the result of `judge`, `stress` or `audit`. `pages` and `csv` are for `judge` alone.

    Without `problem`, failing inputs are shown as text and not drawn. Returns a note for each file
    of the user's own that was in the way. If one report fails, the others are still written.
    """
    if not isinstance(result, Result):
        found = type(result).__name__
        raise UsageError(f"write_reports takes the result of judge, stress or audit, not a {found}")
    if not isinstance(result, Judgement) and (pages, csv) != (None, None):
        raise UsageError("pages and csv can be written only for the result of judge")
    # The quick ones come first, so that Ctrl-C during a slow one spares them.
    paths = {"csv": csv, "junit": junit, "pages": pages, "html": html}
    wanted = {kind: path for kind, path in paths.items() if path is not None}
    check_destinations(wanted)
    known = None if problem is None else load_problem(problem)
    notes, errors = [], []
    for kind, path in wanted.items():
        try:
            notes += set_aside(kind, Path(path))
            _writer(kind)(result, known, Path(path))
        except Exception as error:
            errors.append(error)
    if errors:
        raise errors[0]
    return notes


def _writer(kind: str) -> Callable[[Any, Problem[Any] | None, Path], None]:
    """Each is imported only if it is wanted, since the pages need heavy libraries."""
    match kind:
        case "csv":
            from mazejudge.reports.gradebook import write_csv

            return write_csv
        case "junit":
            from mazejudge.reports.junit import write_junit

            return write_junit
        case "pages":
            from mazejudge.reports.contestant_pages import write_pages

            return write_pages
    from mazejudge.reports.pages import write_html

    return write_html
