"""Draws a sheet as SVG."""

from base64 import b64encode
from collections.abc import Iterator
from html import escape

from mazejudge.reports.palette import FLOOR, INK, PAPER, Look
from mazejudge.reports.raster import draw_board, png
from mazejudge.reports.sheet import ARROWS, LEAST_GLYPH_CELL, TEXT_PIXELS, Board, Sheet


def svg(sheet: Sheet) -> bytes:
    width, height = sheet.width, sheet.height
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" role="img">',
        f"<title>{escape(sheet.labels[0].text)}</title>",
        "<defs>",
        *(_tile(char, look) for char, look in sheet.looks.items()),
        "</defs>",
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>',
        *(line for board in sheet.boards for line in _board(board, sheet)),
        *(
            f'<text x="{x}" y="{y + 5}" font-size="{TEXT_PIXELS}" fill="{INK}">'
            f"{escape(text)}</text>"
            for x, y, text in sheet.labels
        ),
        "</svg>\n",
    ]
    return "\n".join(lines).encode()


def _tile(char: str, look: Look) -> str:
    """A cell of 100 units a side: renderers mistreat very small fonts."""
    ink, mark = look.ink or INK, ""
    if look.glyph in ARROWS:
        corners = " ".join(f"{96 * x:.0f},{96 * y:.0f}" for x, y in ARROWS[look.glyph])
        mark = f'<polygon points="{corners}" fill="{ink}"/>'
    elif look.glyph:
        mark = (
            f'<text x="48" y="70" font-size="62" font-weight="bold" text-anchor="middle" '
            f'fill="{ink}">{escape(look.glyph)}</text>'
        )
    return (
        f'<g id="c{ord(char)}"><rect width="96" height="96" fill="{look.fill or FLOOR}"/>{mark}</g>'
    )


def _board(board: Board, sheet: Sheet) -> Iterator[str]:
    if board.cell < LEAST_GLYPH_CELL:
        # A million shapes would stall any viewer, and one pixel a cell scales as well.
        data = b64encode(png(draw_board(board._replace(cell=1), sheet.looks))).decode()
        height, width = (side * board.cell for side in board.grid.shape)
        yield (
            f'<image x="{board.x}" y="{board.y}" width="{width}" height="{height}" '
            f'style="image-rendering:pixelated" href="data:image/png;base64,{data}"/>'
        )
        return
    yield f'<g transform="translate({board.x} {board.y}) scale({board.cell / 100})">'
    for r, row in enumerate(board.grid.tolist()):
        yield "".join(
            f'<use href="#c{code}" x="{100 * c}" y="{100 * r}"/>' for c, code in enumerate(row)
        )
    yield "</g>"
