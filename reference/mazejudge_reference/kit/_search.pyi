def search(
    rows: tuple[str, ...],
    layers: int,
    budget: int,
    start: int,
    goal: int,
    plan: tuple[object, ...],
    wants_details: bool,
    /,
) -> tuple[int, bytes, bytes, bytes]: ...
