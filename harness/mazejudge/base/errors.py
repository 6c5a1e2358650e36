"""The errors that users see. Each knows the exit code that the command line gives it."""

from typing import Any


class MazejudgeError(Exception):
    """Base class. The message is complete: it names the place and the cause."""

    exit_code = 3


class UsageError(MazejudgeError):
    """The call, or a file that it names, cannot be used."""

    exit_code = 2


class JudgeError(MazejudgeError):
    """Our own failure: a broken generator, reference, checker or sandbox."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C. `result` holds the best that had been found."""

    def __init__(self, result: Any) -> None:
        self.result = result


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


def described(error: BaseException) -> str:
    """An exception from a problem's own code, with the last line of that code that it passed."""
    import sysconfig
    import traceback
    from pathlib import Path

    ours, standard = Path(__file__).parents[1], Path(sysconfig.get_path("stdlib"))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = Path(frame.filename)
        is_standard = file.is_relative_to(standard) and "site-packages" not in file.parts
        if not (file.is_relative_to(ours) or is_standard or frame.filename.startswith("<")):
            return f"{error!r}, at {file.name}:{frame.lineno} in {frame.name}"
    return repr(error)


class own_code:
    """`with own_code("`read`"):` blames an exception on that part of the problem."""

    def __init__(self, part: str) -> None:
        self._part = part

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, Exception) and not isinstance(error, MazejudgeError):
            raise JudgeError(f"{self._part} failed: {described(error)}") from error
