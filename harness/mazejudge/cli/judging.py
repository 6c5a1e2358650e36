"""The commands that run solutions on given tests."""

import sys
from typing import Any

import click

import mazejudge
from mazejudge.cli.common import (
    FINDING,
    INTERRUPTED,
    OUR_FAILURE,
    cluster_option,
    comparing_options,
    language_option,
    print_json,
    run_with_progress,
    running_options,
    solution_options,
)
from mazejudge.cli.outputs import Reports, report_options
from mazejudge.cli.watch import watch_flag

_MOST_PIPED_ROWS = 100


@click.command()
@click.argument("problem")
@click.argument("solutions", nargs=-1, required=True, metavar="SOLUTION...")
@click.option("--tests", metavar="DIR", help="Judge on this folder, not on the standard set.")
@click.option("--all", "run_all", is_flag=True, help="Go on after a submission's first failure.")
@click.option("--shrink", is_flag=True, help="Shrink the first failing test.")
@click.option(
    "--table/--no-table",
    default=None,
    help="List every case. Default: into a pipe or a file, if there are at most 100.",
)
@click.option("--brief", is_flag=True, help="Print the verdicts, and not what broke them.")
@comparing_options
@click.option("--interactor", metavar="PROGRAM", help="A testlib interactor.")
@language_option
@solution_options
@cluster_option
@running_options
@watch_flag("problem", "solutions", "tests", "checker", "interactor")
@report_options(is_judge=True)
def judge(
    problem: str,
    solutions: tuple[str, ...],
    table: bool | None,
    brief: bool,
    as_json: bool,
    reports: Reports,
    **options: Any,
) -> None:
    """Judge solutions and show what broke them.

    PROBLEM is a built-in name, a problem folder, a package, or a plain folder of tests; the last
    two may be zips. SOLUTION is a source file, an executable, or a folder or zip of them.
    """
    from mazejudge.loading.loader import load

    loaded = load(problem)
    judgement, interrupted = run_with_progress(mazejudge.judge, loaded, solutions, **options)
    known = loaded.problem
    reports.write(judgement, known)
    if as_json:
        print_json(judgement.to_json())
    else:
        from mazejudge.reports.judgement import print_judgement
        from mazejudge.reports.terminal import make_console

        if table is None:
            table = not sys.stdout.isatty() and judgement.case_count <= _MOST_PIPED_ROWS
        print_judgement(make_console(), known, judgement, table=table, brief=brief)
    if interrupted:
        sys.exit(INTERRUPTED)
    results = judgement.submissions
    verdicts = {result.verdict for result in results}
    verdicts |= {case.verdict for result in results for case in result.cases}
    if mazejudge.Verdict.JE in verdicts:
        sys.exit(OUR_FAILURE)
    if verdicts != {mazejudge.Verdict.AC}:
        sys.exit(FINDING)


COMMANDS = (judge,)
