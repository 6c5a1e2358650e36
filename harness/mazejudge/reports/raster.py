"""Draws a sheet in pixels, with the font that comes with Pillow."""

import io
from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from mazejudge.reports.palette import FLOOR, INK, PAPER, Look, blend, channels
from mazejudge.reports.sheet import ARROWS, LEAST_GLYPH_CELL, TEXT_PIXELS, Board, Sheet
from mazejudge.reports.timeline import symbols_in

_OVERSAMPLING = 4
_SHADES = 8


def draw_sheet(sheet: Sheet) -> Image.Image:
    image = Image.new("RGB", (sheet.width, sheet.height), PAPER)
    for board in sheet.boards:
        image.paste(draw_board(board, sheet.looks), (board.x, board.y))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(TEXT_PIXELS)
    for x, y, text in sheet.labels:
        pen.text((x, y), text, INK, font, anchor="lm")
    return image


def draw_board(board: Board, looks: Mapping[str, Look]) -> Image.Image:
    symbols = symbols_in(board.grid)
    tiles = np.stack([np.asarray(_tile(looks[char], board.cell)) for char in symbols])
    pixels = tiles[np.searchsorted([ord(char) for char in symbols], board.grid)].swapaxes(1, 2)
    height, width = board.grid.shape
    return Image.fromarray(pixels.reshape(height * board.cell, width * board.cell, 3))


def png(image: Image.Image) -> bytes:
    data = io.BytesIO()
    image.save(data, "PNG")
    return data.getvalue()


def gif(sheets: Iterable[Sheet], milliseconds: list[int]) -> bytes:
    first, *rest = (
        draw_sheet(sheet).quantize(palette=_palette(sheet), dither=Image.Dither.NONE)
        for sheet in sheets
    )
    data = io.BytesIO()
    first.save(data, "GIF", save_all=True, append_images=rest, duration=milliseconds, loop=0)
    return data.getvalue()


def _palette(sheet: Sheet) -> Image.Image:
    """The same for every frame, or colours would flicker. Shades smooth the edges of letters."""
    pairs = [(PAPER, INK), *((e.fill or FLOOR, e.ink or INK) for e in sheet.looks.values())]
    colours = [blend(*pair, shade / _SHADES) for shade in range(_SHADES + 1) for pair in pairs]
    image = Image.new("P", (1, 1))
    image.putpalette(b"".join(map(channels, list(dict.fromkeys(colours))[:256])))
    return image


@cache
def _tile(look: Look, cell: int) -> Image.Image:
    if cell < LEAST_GLYPH_CELL:
        return Image.new("RGB", (cell, cell), look.fill or FLOOR)
    side = (cell - 1) * _OVERSAMPLING
    face = Image.new("RGB", (side, side), look.fill or FLOOR)
    pen, ink = ImageDraw.Draw(face), look.ink or INK
    if look.glyph in ARROWS:
        pen.polygon([(x * side, y * side) for x, y in ARROWS[look.glyph]], ink)
    else:
        font = ImageFont.load_default(0.66 * side)
        left, top, right, bottom = pen.textbbox((0, 0), look.glyph, font)
        corner = (side - left - right) / 2, (side - top - bottom) / 2
        pen.text(corner, look.glyph, ink, font, stroke_width=1)
    tile = Image.new("RGB", (cell, cell), PAPER)
    tile.paste(face.reduce(_OVERSAMPLING))
    return tile
