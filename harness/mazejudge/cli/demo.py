"""`demo`."""

import click

from mazejudge.cli.common import jobs_option, sandbox_flag


@click.command()
@sandbox_flag
@jobs_option
def demo(sandbox: bool, jobs: int | None) -> None:
    """Build a set, judge right, wrong and slow solutions, and shrink a failure."""
    from mazejudge.tour import run_tour

    run_tour(sandbox, jobs)
