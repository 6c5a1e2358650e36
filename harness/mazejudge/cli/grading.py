"""The command for whoever grades a class or a contest."""

import click

COMMANDS: tuple[click.Command, ...] = ()
