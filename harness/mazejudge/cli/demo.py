"""`demo`."""

import click

from mazejudge.cli.common import jobs_option, sandbox_flag


@click.command()
@sandbox_flag
@jobs_option
def demo(sandbox: bool, jobs: int | None) -> None:
    """Show the whole story in two screens.

    It builds a set, judges right, wrong and slow solutions, and shrinks a failure.
    """
    from mazejudge.cli.demo_story import run_demo

    run_demo("fire", sandbox, jobs)
