"""`write_reports`: results as files."""

from pathlib import Path
from typing import Any

from mazejudge.api.problems import load_problem
from mazejudge.auditing.results import AuditResult
from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath
from mazejudge.model.problem import Problem
from mazejudge.model.results import Judgement
from mazejudge.reports.destinations import check_destinations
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
) -> None:
    """Write the result of `judge`, `stress` or `audit`. `pages` and `csv` are for `judge` alone.

    Without `problem`, failing inputs are shown as text and not drawn.
    """
    if not isinstance(result, Result):
        found = type(result).__name__
        raise UsageError(f"write_reports takes the result of judge, stress or audit, not a {found}")
    if not isinstance(result, Judgement) and (pages, csv) != (None, None):
        raise UsageError("pages and csv can be written only for the result of judge")
    paths = {"html": html, "pages": pages, "junit": junit, "csv": csv}
    check_destinations({kind: path for kind, path in paths.items() if path is not None})
    known = None if problem is None else load_problem(problem)

    # The quick ones come first, so that Ctrl-C during a slow one spares them.
    if csv is not None and isinstance(result, Judgement):
        from mazejudge.reports.gradebook import write_csv

        write_csv(result, known, Path(csv))
    if junit is not None:
        from mazejudge.reports.junit import write_junit

        write_junit(result, known, Path(junit))
    if pages is not None and isinstance(result, Judgement):
        from mazejudge.reports.contestant_pages import write_pages

        write_pages(result, known, Path(pages))
    if html is not None:
        from mazejudge.reports.pages import write_html

        write_html(result, known, Path(html))
