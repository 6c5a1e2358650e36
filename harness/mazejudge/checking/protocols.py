"""How testlib's, Kattis's and CMS's programs are called, and what their answers mean."""

import math
import re

from mazejudge.base.errors import JudgeError
from mazejudge.base.text import excerpt, readable
from mazejudge.checking.results import CheckResult
from mazejudge.model.program import Program
from mazejudge.running.pool import KATTIS_ACCEPTS, KATTIS_REJECTS, Workspace
from mazejudge.running.sandbox import Run
from mazejudge.running.streams import Content

TESTLIB_OUTPUT = "tout"
_TESTLIB_REJECTS = (1, 2, 4, 8)  # Wrong answer, and three kinds of unreadable output.
_TESTLIB_POINTS = 7
_PROTOCOL_NOTE = (
    "the checker prints a score or a verdict, but only its exit code counts, and 0 accepts; "
    "if it is written for CMS, pass --checker-protocol cms"
)
_FEEDBACK_BYTES = 4096
# An uncaught exception exits with 1 or 2 as well, and must not pass for a verdict.
_CRASH = re.compile(
    rb"(?m)^(?:Traceback \(most recent|Exception in thread|goroutine \d+ \[|Node\.js v\d+)"
)
_TESTLIB_VERDICT = rb"(?:points |partially correct |wrong answer |wrong output format |ok |FAIL )"
# Other judges' checkers always exit with 0, and print their verdict.
_PRINTED_VERDICT = re.compile(
    rb"(?i)\s*(?:(?:[01](?:\.\d*)?|\.\d+)\s*\Z|wa\b|wrong|incorrect|false|no\b)"
)


def accepting_codes(program: Program) -> tuple[int, ...]:
    return (KATTIS_ACCEPTS,) if program.protocol == "kattis" else (0, _TESTLIB_POINTS)


def run_checker(
    workspace: Workspace, given: Content, answer: Content, output: Content
) -> CheckResult:
    if workspace.program.protocol == "kattis":
        run, printed = workspace.run(interactor_arguments(workspace, given, answer), output)
    else:
        files = {"input": given, "output": output, "answer": answer}
        if workspace.program.protocol == "cms":
            files = {"input": given, "answer": answer, "output": output}
        paths = [workspace.put(name, content) for name, content in files.items()]
        run, printed = workspace.run([*paths, *workspace.program.arguments], b"")
    return result_of(workspace, run, "checker", printed)


def interactor_arguments(workspace: Workspace, given: Content, answer: Content) -> list[str]:
    paths = [workspace.put("case.in", given), workspace.put("case.ans", answer)]
    if workspace.program.protocol == "kattis":
        return [*paths, f"{workspace.folder}/", *workspace.program.arguments]
    return [
        paths[0],
        str(workspace.folder / TESTLIB_OUTPUT),
        paths[1],
        *workspace.program.arguments,
    ]


def result_of(workspace: Workspace, run: Run, role: str, printed: bytes = b"") -> CheckResult:
    """Raises `JudgeError` unless the run ended with a verdict."""
    try:
        if not (run.signal or run.stopped_for):
            readers = {"kattis": _kattis_result, "testlib": _testlib_result, "cms": _cms_result}
            read = readers[workspace.program.protocol]
            if result := read(workspace, run, printed):
                return result
        cause = workspace.failure(run)
        if workspace.program.protocol == "kattis" and run.succeeded:
            cause += f", where {KATTIS_ACCEPTS} accepts and {KATTIS_REJECTS} rejects"
        elif run.exit_code in (KATTIS_ACCEPTS, KATTIS_REJECTS):
            cause += "; if it is written for Kattis, name that protocol"
    except ValueError as error:
        cause = str(error)
    raise JudgeError(f"the {role} {workspace.program.path} is broken: {cause}")


def _kattis_result(workspace: Workspace, run: Run, printed: bytes) -> CheckResult | None:
    feedback = workspace.left("judgemessage.txt", _FEEDBACK_BYTES) or b""
    if (next_input := workspace.left("nextpass.in")) is not None:
        (workspace.folder / "nextpass.in").unlink()
    if run.exit_code == KATTIS_REJECTS:
        if next_input is not None:
            raise ValueError("it rejected the output, yet wrote nextpass.in")
        said = (
            feedback or workspace.left("teammessage.txt", _FEEDBACK_BYTES) or run.stderr or printed
        )
        return CheckResult(fault=_reason(said), feedback=readable(feedback))
    if run.exit_code != KATTIS_ACCEPTS:
        return None
    score, share = (
        None if (text := workspace.left(name, 100)) is None else _number(text, name)
        for name in ("score.txt", "score_multiplier.txt")
    )
    if share is not None and (score is not None or not 0 <= share <= 1):
        raise ValueError("score_multiplier.txt must hold 0 to 1, and exclude score.txt")
    return CheckResult(score=score, share=share, feedback=readable(feedback), next_input=next_input)


def _testlib_result(workspace: Workspace, run: Run, printed: bytes) -> CheckResult | None:
    said = _from_verdict(run.stderr.strip() or printed.strip())
    if said.startswith(b"partially correct"):
        raise ValueError("mazejudge does not read testlib's _pc verdicts: use quitp")
    if run.exit_code == 0:
        return CheckResult(note=_PROTOCOL_NOTE if _PRINTED_VERDICT.match(printed) else "")
    if run.exit_code == _TESTLIB_POINTS and (points := re.match(rb"points (\S+)", said)):
        score = _number(points[1], "its points")
        return CheckResult(fault=None if score else _reason(said), score=score)
    crashed = _CRASH.search(run.stderr) and not said.startswith(b"wrong ")
    return (
        CheckResult(fault=_reason(said))
        if run.exit_code in _TESTLIB_REJECTS and not crashed
        else None
    )


def _from_verdict(said: bytes) -> bytes:
    """testlib writes its verdict last, after any debug output, which may lack its newline."""
    for pattern in (rb"(?m)^" + _TESTLIB_VERDICT, rb"points [-\d]|partially correct \("):
        if found := list(re.finditer(pattern, said)):
            return said[found[-1].start() :]
    return said


def _cms_result(workspace: Workspace, run: Run, printed: bytes) -> CheckResult | None:
    if run.exit_code:
        return None
    share = _number(b"".join(printed.splitlines()[:1]), "its output")
    if not 0 <= share <= 1:
        raise ValueError(f"expected a score from 0 to 1 in its output, found {share:g}")
    if share == 0:
        return CheckResult(fault=_reason(run.stderr.strip().removeprefix(b"translate:")))
    return CheckResult(share=share if share < 1 else None)


def _reason(said: bytes) -> str:
    return excerpt(b" ".join(said.split()), 200) or "rejected by the checker"


def _number(text: bytes, name: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise ValueError(f"expected a number in {name}, found {excerpt(text.strip())!r}")
