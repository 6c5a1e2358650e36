"""The input of `fire`."""

from mazejudge import Reader
from mazejudge_reference.kit import maze as kit

MAX_SIDE = 1000
IMPOSSIBLE = "IMPOSSIBLE"


class Maze(kit.Maze):
    """Rows of `#` (wall), `.` (floor), `F` (fire) and one `J` (the runner)."""

    @property
    def start(self) -> tuple[int, int]:
        return self.find("J")


def read(reader: Reader) -> Maze:
    height, width = reader.integers(R=(1, MAX_SIDE), C=(1, MAX_SIDE))
    return Maze(reader.grid(height, width, cells="#.JF", exactly_one="J"))


def write(maze: Maze) -> str:
    return "\n".join((f"{maze.height} {maze.width}", *maze.rows, ""))
