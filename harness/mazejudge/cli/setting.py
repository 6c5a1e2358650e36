"""The commands for whoever sets a problem: `new`, `verify`, `audit` and `export`."""

import sys
from typing import Any

import click

import mazejudge
from mazejudge.cli.common import (
    FINDING,
    INTERRUPTED,
    OUR_FAILURE,
    jobs_option,
    json_flag,
    print_json,
    run_with_progress,
    running_options,
    sandbox_flag,
)
from mazejudge.cli.outputs import Reports, report_options


@click.command()
@click.argument("folder", metavar="DIR")
@json_flag
def new(folder: str, as_json: bool) -> None:
    """Start a problem of your own, from a small one that works."""
    import shlex

    from mazejudge.api.new import start_problem
    from mazejudge.base.text import printable

    files, named = start_problem(folder)
    if as_json:
        print_json({"schema": 1, "folder": folder, "files": files})
    else:
        listed = "".join(f"  {name}\n" for name in files)
        then = f"Next: mazejudge verify {shlex.quote(named)}"
        click.echo(printable(f"Wrote to {folder}:\n{listed}{then}"))


@click.command()
@click.argument("problem")
@click.option("--all", "run_all", is_flag=True, help="Run every solution on every case.")
@running_options
def verify(problem: str, as_json: bool, **options: Any) -> None:
    """Check a whole problem: its data, its programs, and each solution's verdict."""

    result, _ = run_with_progress(mazejudge.verify, problem, **options)
    if as_json:
        print_json(result.to_json())
    else:
        from mazejudge.reports.terminal import make_console
        from mazejudge.reports.verification import print_verification

        print_verification(make_console(), result)
    sys.exit(OUR_FAILURE if result.is_broken else 0 if result.ok else FINDING)


@click.command()
@click.argument("problem")
@click.option("--format", required=True, metavar="NAME", help="kattis, domjudge, dmoj or plain.")
@click.option("-o", "--output", required=True, metavar="PATH", help="A new folder, or a .zip.")
@click.option(
    "--format-version", metavar="VERSION", help="For kattis: legacy (default) or 2025-09."
)
@click.option("--tests", metavar="DIR", help="Export this folder, not the standard set.")
@click.option("--all-solutions", is_flag=True, help="Not only those that the problem picks.")
@click.option("--force", is_flag=True, help="Replace an earlier export.")
@sandbox_flag
@jobs_option
@json_flag
def export(problem: str, output: str, as_json: bool, **options: Any) -> None:
    """Write a package for another judge."""
    from mazejudge.base.text import printable

    notes, _ = run_with_progress(mazejudge.export, problem, output, **options)
    if as_json:
        print_json({"schema": 1, "format": options["format"], "path": output, "notes": notes})
    else:
        click.echo(printable("\n".join([f"Wrote {output}", *(f"note: {note}" for note in notes)])))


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
@report_options()
def audit(problem: str, as_json: bool, reports: Reports, **options: Any) -> None:
    """Measure what a test set fails to catch, and harden it."""
    from mazejudge.loading.loader import load

    loaded = load(problem)
    result, interrupted = run_with_progress(mazejudge.audit, loaded, **options)
    reports.write(result, loaded.problem)
    if as_json:
        print_json(result.to_json())
    else:
        from mazejudge.reports.audit import print_audit
        from mazejudge.reports.terminal import make_console

        print_audit(make_console(), result)
    if interrupted:
        sys.exit(INTERRUPTED)
    sys.exit(FINDING if result.gaps else OUR_FAILURE if result.errors else 0)


COMMANDS = (audit, new, verify, export)
