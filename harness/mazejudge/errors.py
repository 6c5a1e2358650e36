"""The errors that users see. Each knows the exit code that the command line gives it."""


class MazejudgeError(Exception):
    """Base class. The message is complete: it names the place and the cause."""

    exit_code = 3


class UsageError(MazejudgeError):
    """The call, or a file that it names, cannot be used."""

    exit_code = 2


class JudgeError(MazejudgeError):
    """Our own failure: a broken generator, reference, checker or sandbox."""


class InvalidInput(UsageError):
    """An input breaks the problem's rules. Lines and columns count from 1."""

    def __init__(self, cause: str, source: str = "<input>", line: int = 1, column: int = 1) -> None:
        super().__init__(cause, source, line, column)
        self.cause = cause
        self.source = source
        self.line = line
        self.column = column

    def __str__(self) -> str:
        return f"{self.source}:{self.line}:{self.column}: {self.cause}"


def unknown_name(kind: str, name: str, known: list[str]) -> UsageError:
    """An error that lists the choices and guesses at a typing slip."""
    from difflib import get_close_matches

    guess = get_close_matches(name.lower(), known, n=1)
    hint = f" Did you mean {guess[0]}?" if guess else ""
    return UsageError(f"there is no {kind} named {name!r}.{hint} Choose from: {', '.join(known)}")
