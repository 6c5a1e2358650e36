"""The grid on which a maze's frames and its replay are drawn."""

from collections.abc import Sequence
from itertools import repeat

from mazejudge import Frame
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.search import Explored
from mazejudge_reference.kit.symbols import Symbols


class Sheet:
    """A maze in its drawing's symbols, with an empty row between layers."""

    def __init__(self, maze: Maze, symbols: Symbols) -> None:
        self.maze, self.symbols = maze, symbols
        self.cells = maze.cells.translate(symbols.plain)

    def place(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.maze.width)
        return row + row // self.maze.height, column

    def parted(self, rows: Sequence[str]) -> Sequence[str]:
        if self.maze.layers == 1:
            return rows
        height, gap = self.maze.height, " " * self.maze.width
        layers = (rows[top : top + height] for top in range(0, len(rows), height))
        return [row for layer in layers for row in (gap, *layer)][1:]

    def frame(self, title: str, marks: dict[int, str], focus: Sequence[int] = ()) -> Frame:
        cells = list(self.cells)
        for cell, mark in marks.items():
            cells[cell] = mark
        rows = self.parted(self.maze.with_cells("".join(cells)).rows)
        return Frame(title=title, rows=rows, focus=tuple(map(self.place, focus)))

    def arrows(self, explored: Explored) -> list[str]:
        """For each move of the route."""
        return list(map(self.symbols.arrows.get, explored.moves, repeat(self.symbols.jump)))

    def trail(self, explored: Explored) -> list[str]:
        """What each cell of the route shows once he has left it. Keys and the like stay in view."""
        symbols, arrows = self.symbols, [*self.arrows(explored), self.symbols.walker]
        shown = (self.cells[cell] for cell in explored.route_cells)
        return [
            arrow if cell == symbols.floor else symbols.broken if cell == symbols.wall else cell
            for cell, arrow in zip(shown, arrows, strict=False)
        ]
