"""An interactive problem for mazejudge. Change it into your own, and run `mazejudge verify`.

An input is what interactor.py knows, and the solution never sees it. The interactor gives the
verdict, so there is no `solve`. In solutions/, each folder names the verdict its files must earn.
"""

from random import Random

from mazejudge import Family, Problem, Program, Reader, Recipe

MAX_N = 10**9
Game = tuple[int, int]


def read(reader: Reader) -> Game:
    """N and the secret number. Whatever this accepts is a legal input."""
    (largest,) = reader.integers(N=(1, MAX_N))
    (secret,) = reader.integers(X=(1, largest))
    return largest, secret


def write(game: Game) -> str:
    return f"{game[0]}\n{game[1]}\n"


def anywhere(rng: Random, size: int) -> Game:
    """Any secret."""
    return size, rng.randint(1, size)


def at_an_end(rng: Random, size: int) -> Game:
    """Catches searches that never reach 1 or N."""
    return size, rng.choice([1, size])


PROBLEM = Problem(
    name="starter",
    title="Guess the Number",
    time_limit_seconds=1,
    memory_limit_mib=256,
    read=read,
    write=write,
    interactor=Program("interactor.py"),
    samples=["10\n7\n"],
    size_means="N",
    families=[Family(anywhere, 1, MAX_N), Family(at_an_end, 1, MAX_N)],
    standard_set=[
        *(Recipe("anywhere", size) for size in (1, 100, MAX_N)),
        *(Recipe("at-an-end", size) for size in (2, 2, MAX_N, MAX_N)),
    ],
)
