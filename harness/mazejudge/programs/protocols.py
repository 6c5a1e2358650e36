"""How testlib's and Kattis's programs are called, and what their answers mean."""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager

from mazejudge.decoding import excerpt, readable
from mazejudge.errors import JudgeError
from mazejudge.judging.opinion import Opinion
from mazejudge.programs.desks import Desk
from mazejudge.programs.program import Program
from mazejudge.programs.scope import current_desks
from mazejudge.running.sandbox import Run
from mazejudge.running.streams import Content

KATTIS_ACCEPTS, KATTIS_REJECTS = 42, 43
TESTLIB_OUTPUT = "tout"
_TESTLIB_REJECTS = (1, 2, 4, 8)  # Wrong answer, and three kinds of unreadable output.
_TESTLIB_POINTS = 7
_FEEDBACK_BYTES = 4096
# An uncaught exception exits with 1 or 2 as well, and must not pass for a verdict.
_CRASH = re.compile(
    rb"(?m)^(?:Traceback \(most recent|Exception in thread|goroutine \d+ \[|Node\.js v\d+)"
)
_TESTLIB_SPEAKS = (b"wrong answer ", b"wrong output format ")


def desk_of(program: Program) -> AbstractContextManager[Desk]:
    return current_desks().desk(program)


def accepting_codes(program: Program) -> tuple[int, ...]:
    return (KATTIS_ACCEPTS,) if program.protocol == "kattis" else (0, _TESTLIB_POINTS)


def output_of(program: Program, arguments: Sequence[str], given: Content) -> bytes:
    with desk_of(program) as desk:
        run, output = desk.run(arguments, given)
    if not run.succeeded:
        raise JudgeError(f"{' '.join([str(program.path), *arguments])} failed: {desk.failure(run)}")
    return output


def input_fault(
    validator: Program, given: Content, files: Mapping[str, bytes] | None = None
) -> str | None:
    """Why the validator rejects the input, or None. A crash is a rejection: many use `assert`."""
    with current_desks().desk(validator, files) as desk:
        run, output = desk.run(validator.arguments, given)
    if run.stopped_for:
        raise JudgeError(f"the validator {validator.path} is broken: {desk.failure(run)}")
    wanted = KATTIS_ACCEPTS if validator.protocol == "kattis" else 0
    if run.exit_code == wanted and not run.signal:
        return None
    said = (run.stderr.strip() or output.strip()).splitlines()[-1:]
    ending = desk.failure(run) if run.signal else f"exit code {run.exit_code}, not {wanted}"
    return f"{validator.path.name} rejects it: {excerpt(said[0].strip(), 200) if said else ending}"


def checker_opinion(desk: Desk, given: Content, answer: Content, output: Content) -> Opinion:
    if desk.program.protocol == "kattis":
        run, printed = desk.run(interactor_arguments(desk, given, answer), output)
    else:
        files = {"input": given, "output": output, "answer": answer}
        paths = [desk.put(name, content) for name, content in files.items()]
        run, printed = desk.run([*paths, *desk.program.arguments], b"")
    return opinion_of(desk, run, "checker", printed)


def interactor_arguments(desk: Desk, given: Content, answer: Content) -> list[str]:
    paths = [desk.put("case.in", given), desk.put("case.ans", answer)]
    if desk.program.protocol == "kattis":
        return [*paths, f"{desk.folder}/", *desk.program.arguments]
    return [paths[0], str(desk.folder / TESTLIB_OUTPUT), paths[1], *desk.program.arguments]


def opinion_of(desk: Desk, run: Run, role: str, printed: bytes = b"") -> Opinion:
    """Raises `JudgeError` unless the run ended with a verdict."""
    try:
        if not (run.signal or run.stopped_for):
            read = _kattis_opinion if desk.program.protocol == "kattis" else _testlib_opinion
            if opinion := read(desk, run, printed):
                return opinion
        cause = desk.failure(run)
        if desk.program.protocol == "kattis" and run.succeeded:
            cause += f", where {KATTIS_ACCEPTS} accepts and {KATTIS_REJECTS} rejects"
    except ValueError as error:
        cause = str(error)
    raise JudgeError(f"the {role} {desk.program.path} is broken: {cause}")


def _kattis_opinion(desk: Desk, run: Run, printed: bytes) -> Opinion | None:
    feedback = desk.left("judgemessage.txt", _FEEDBACK_BYTES) or b""
    if (next_input := desk.left("nextpass.in")) is not None:
        (desk.folder / "nextpass.in").unlink()
    if run.exit_code == KATTIS_REJECTS:
        if next_input is not None:
            raise ValueError("it rejected the output, yet wrote nextpass.in")
        said = feedback or desk.left("teammessage.txt", _FEEDBACK_BYTES) or run.stderr or printed
        return Opinion(fault=_reason(said), feedback=readable(feedback))
    if run.exit_code != KATTIS_ACCEPTS:
        return None
    score, share = (
        None if (text := desk.left(name, 100)) is None else _number(text, name)
        for name in ("score.txt", "score_multiplier.txt")
    )
    if share is not None and (score is not None or not 0 <= share <= 1):
        raise ValueError("score_multiplier.txt must hold 0 to 1, and exclude score.txt")
    return Opinion(score=score, share=share, feedback=readable(feedback), next_input=next_input)


def _testlib_opinion(desk: Desk, run: Run, printed: bytes) -> Opinion | None:
    said = run.stderr.strip() or printed.strip()
    if said.startswith(b"partially correct"):
        raise ValueError("mazejudge does not read testlib's _pc verdicts: use quitp")
    if run.exit_code == 0:
        return Opinion()
    if run.exit_code == _TESTLIB_POINTS and (points := re.match(rb"points (\S+)", said)):
        score = _number(points[1], "its points")
        return Opinion(fault=None if score else _reason(said), score=score)
    crashed = _CRASH.search(run.stderr) and not said.startswith(_TESTLIB_SPEAKS)
    return (
        Opinion(fault=_reason(said)) if run.exit_code in _TESTLIB_REJECTS and not crashed else None
    )


def _reason(said: bytes) -> str:
    return excerpt(b" ".join(said.split()), 200) or "rejected by the checker"


def _number(text: bytes, name: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise ValueError(f"expected a number in {name}, found {excerpt(text.strip())!r}")
