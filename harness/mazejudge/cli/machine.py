"""`doctor`."""

import sys

import click

from mazejudge.cli.common import FINDING, json_flag, print_json, sandbox_flag


@click.command()
@sandbox_flag
@json_flag
def doctor(sandbox: bool, as_json: bool) -> None:
    """Report this machine's languages, isolation and timing noise."""
    from mazejudge.diagnosis import diagnose
    from mazejudge.reports.diagnosis import print_diagnosis
    from mazejudge.reports.progress_line import progress_line

    with progress_line() as progress:
        report = diagnose(sandbox, progress)
    if as_json:
        print_json(report)
    else:
        print_diagnosis(report)
    broken = any(language["status"] == "broken" for language in report["languages"])
    if broken or report["sandbox"] != sandbox:
        sys.exit(FINDING)
