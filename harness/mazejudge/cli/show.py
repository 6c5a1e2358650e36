"""`show`."""

import click

import mazejudge
from mazejudge.cli.common import scoped_sandbox_flag
from mazejudge.cli.inputs import parse_file


@click.command()
@click.argument("problem")
@click.argument("file", default="-")
@click.option("--whole", is_flag=True, help="Do not crop a large grid.")
@click.option("-o", "--output", metavar="FILE", help="Write a .png, a .svg or an animated .gif.")
@scoped_sandbox_flag
def show(problem: str, file: str, whole: bool, output: str | None) -> None:
    """Draw an input and its solution."""
    known = mazejudge.load_problem(problem)
    if known.draw is None:
        raise mazejudge.UsageError(f"problem {known.name} has no `draw` function")
    if output is None:
        from mazejudge.reports.pictures import print_picture
        from mazejudge.reports.terminal import make_console

        print_picture(make_console(), known.draw(parse_file(known, file)), whole=whole)
    else:
        from mazejudge.reports.images import check_image_path, write_image

        check_image_path(output)
        write_image(known.draw(parse_file(known, file)), output)
