"""`audit`."""

import sys
from typing import Any

import click

import mazejudge
from mazejudge.base.errors import Interrupted
from mazejudge.cli.common import FINDING, INTERRUPTED, OUR_FAILURE, print_json, running_options
from mazejudge.cli.outputs import Reports, report_options


@click.command()
@click.argument("problem")
@click.option("--tests", metavar="DIR", help="Audit this folder, not the standard set.")
@click.option(
    "--solution", "solutions", multiple=True, metavar="FILE", help="A correct solution to mutate."
)
@click.option("--seconds", type=float, metavar="S", help="Search time. Default: 15; --harden: 60.")
@click.option("--harden", is_flag=True, help="Add cases that kill survivors.")
@click.option("--minimize", is_flag=True, help="Drop redundant cases.")
@click.option("-o", "--output", metavar="DIR", help="Where the new set goes.")
@click.option("--force", is_flag=True, help="Overwrite files that mazejudge did not write.")
@click.option("--seed", type=int, default=0, metavar="N", help="The search's seed. Default: 0.")
@running_options
@report_options("html", "junit")
def audit(problem: str, as_json: bool, reports: Reports, **options: Any) -> None:
    """Measure what a test set fails to catch, and harden it."""
    from mazejudge.loading.loader import load
    from mazejudge.reports.progress_line import progress_line

    loaded = load(problem)
    try:
        with progress_line() as progress:
            result = mazejudge.audit(loaded, progress=progress, **options)
    except Interrupted as interruption:
        result = interruption.result
    reports.write(result, loaded.problem)
    if as_json:
        print_json(result.to_json())
    else:
        from mazejudge.reports.audit import print_audit
        from mazejudge.reports.terminal import make_console

        print_audit(make_console(), result)
    if result.interrupted:
        sys.exit(INTERRUPTED)
    sys.exit(FINDING if result.gaps else OUR_FAILURE if result.errors else 0)
