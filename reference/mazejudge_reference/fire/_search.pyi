def search(cells: str, width: int, wants_grid: bool, /) -> tuple[str, str]:
    """The route (empty if none) and, if wanted, the final grid with a border of one cell."""
