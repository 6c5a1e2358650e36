def search(rows: tuple[str, ...], width: int, wants_details: bool, /) -> tuple[int, str, str]:
    """The minutes (0 if there is no way out) and, if wanted, the route and the final grid.

    That grid has a border of one cell.
    """
