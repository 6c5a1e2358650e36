"""The standard set of `falling-walls`: sparse boards, dense boards, then those that take time."""

from mazejudge import Recipe

_NEEDS = (
    *("up", "up-left", "up-right", "left", "right", "down-left", "down-right"),
    *("waiting", "retreat", "return", "late-arrival"),
)


def _round(size: int) -> list[Recipe]:
    return [
        Recipe("random", size, lambda answer: answer == "1"),
        Recipe("random", size, lambda answer: answer == "0"),
        Recipe("barely-won", size),
        *[Recipe("barely-lost", size)] * 4,
        *[Recipe(f"needs-{need}", size) for need in _NEEDS],
        *[Recipe("lost-midway", size)] * 4,
        *[Recipe("lost-last-second", size)] * 4,
        Recipe("won-last-second", size),
        Recipe("wall-on-goal", size),
    ]


STANDARD_SET = (
    *[recipe for size in (8, 20, 44) for recipe in _round(size)],
    Recipe("needs-return", 44, reaches="a win that takes 13 seconds"),
    *[Recipe("needs-late-arrival", 44), Recipe("barely-lost", 44)] * 2,
    *[Recipe("most-paths-lost", 44)] * 2,
    *[Recipe("most-paths", 44)] * 4,
)
