"""One maze, as the rules, the generators and a setter's own functions see it."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Maze:
    """A grid with one character for each cell. The rows of all its layers follow one another."""

    rows: tuple[str, ...]
    layers: int = 1
    budget: int = 0

    @property
    def height(self) -> int:
        """The rows of one layer."""
        return len(self.rows) // self.layers

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def cells(self) -> str:
        """All of them in reading order. An index into this names a cell."""
        return "".join(self.rows)

    def find(self, cell: str) -> tuple[int, int]:
        """The (row, column) of the first such cell."""
        return next((r, row.index(cell)) for r, row in enumerate(self.rows) if cell in row)

    def with_cells(self, cells: str, width: int | None = None) -> Self:
        width = width or self.width
        return replace(
            self, rows=tuple([cells[i : i + width] for i in range(0, len(cells), width)])
        )

    def transposed(self) -> Self:
        cells, area = self.cells, self.height * self.width
        layers = [cells[start : start + area] for start in range(0, len(cells), area)]
        rows = [layer[column :: self.width] for layer in layers for column in range(self.width)]
        return replace(self, rows=tuple(rows))
