"""The solution under test: a program, kept warm where that is faithful, or a Python function."""

import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from mazejudge.errors import JudgeError
from mazejudge.judging.attempt import attempt
from mazejudge.running.compiler import Compiler
from mazejudge.running.limits import Limits
from mazejudge.running.outcome import failure_of
from mazejudge.running.program import BuiltProgram, Runner
from mazejudge.running.sandbox import Sandbox
from mazejudge.running.sources import Source
from mazejudge.running.streams import chunks
from mazejudge.running.warm import WarmRunner, warm_runner
from mazejudge.running.warm_plans import WarmPlan, warm_plan
from mazejudge.stressing.oracle import Oracle
from mazejudge.testsets.drawing import Example
from mazejudge.verdict import Verdict

MOST_WARM_BYTES = 20_000
_FIRST_CROSS_CHECKS = 3
_CROSS_CHECK_EVERY = 500


@dataclass(frozen=True, slots=True)
class Trial:
    """One fresh run of the solution."""

    verdict: Verdict
    message: str = ""
    output: bytes = b""
    stderr: bytes = b""
    ending: tuple[object, ...] = ()
    """Two crashes are the same failure if this is equal."""
    cpu_seconds: float = 0
    memory_mib: float = 0
    close: bool = False

    def if_failed(self) -> "Trial | None":
        return None if self.verdict is Verdict.AC else self

    def fails_like(self, other: "Trial") -> bool:
        return (self.verdict, self.ending) == (other.verdict, other.ending) and not (
            self.verdict is Verdict.TLE and self.close
        )


class Subject(Protocol):
    @property
    def is_quick(self) -> bool:
        """Whether a pass is much cheaper than starting a process."""

    def trial(self, example: Example[Any]) -> Trial:
        """Run it afresh. Only this can blame the solution."""

    def failed_trial(self, example: Example[Any]) -> Trial | None:
        """None if it gets the example right, found out as cheaply as possible."""

    def seems_to_pass(self, example: Example[Any]) -> bool:
        """Cheaper still, for exploring: a failure is not confirmed."""


@dataclass(frozen=True)
class Contestant:
    """A compiled solution. Each worker opens its own boxes for it."""

    program: BuiltProgram
    plan: WarmPlan | None
    limits: Limits
    sandbox: Sandbox

    @classmethod
    def build(cls, compiler: Compiler, source: Source, limits: Limits, warm: bool) -> "Contestant":
        program = compiler.build(source)
        plan = warm_plan(compiler, source, program, limits) if warm else None
        return cls(program, plan, limits, compiler.sandbox)

    @contextmanager
    def open(self, oracle: Oracle) -> Iterator["ProgramSubject"]:
        with ExitStack() as stack:
            fresh = stack.enter_context(self.program.runner(self.sandbox, self.limits))
            warm = None
            if self.plan and oracle.rules.is_plain:
                warm = stack.enter_context(warm_runner(self.plan, self.sandbox, self.limits))
            yield ProgramSubject(oracle, fresh, warm, self.sandbox.isolates)


class ProgramSubject:
    """A warm run that passes is believed, and now and then checked. Any other is run again afresh.
    Once the two have disagreed, only fresh runs are used."""

    def __init__(
        self, oracle: Oracle, fresh: Runner, warm: WarmRunner | None, isolated: bool
    ) -> None:
        self._oracle = oracle
        self._fresh = fresh
        self._warm = warm
        self._isolated = isolated
        self._warm_passes = 0
        self._warm_wasted = 0

    @property
    def is_quick(self) -> bool:
        return self._warm is not None

    def trial(self, example: Example[Any]) -> Trial:
        limits, rules = self._fresh.limits, self._oracle.rules
        if rules.is_plain:
            with self._fresh.run(example.text) as (run, file):
                output = b"".join(chunks(file))
            failure = failure_of(run, limits, self._fresh.program.language)
            if not failure and (fault := self._oracle.fault(example, output)):
                failure = Verdict.WA, fault
            verdict, message = failure or (Verdict.AC, "")
        else:
            run, verdict, message, output, _ = attempt(
                self._fresh, rules, example.text, example.answer
            )
            if verdict is Verdict.JE:
                raise JudgeError(message)
        ending = (run.exit_code, run.signal) if verdict is Verdict.RE else ()
        close = limits.is_close(run.cpu_seconds)
        return Trial(
            verdict, message, output, run.stderr, ending, run.cpu_seconds, run.memory_mib, close
        )

    def failed_trial(self, example: Example[Any]) -> Trial | None:
        if self._warm is None or len(example.text) > MOST_WARM_BYTES:
            return self.trial(example).if_failed()
        output = self._warm.run(example.text)
        warm_passed = output is not None and not self._oracle.fault(example, output)
        if not self._isolated and self._warm.left_files():
            self._warm = None
        elif warm_passed:
            self._warm_passes += 1
            if self._warm_passes > _FIRST_CROSS_CHECKS and self._warm_passes % _CROSS_CHECK_EVERY:
                return None
        failed = self.trial(example).if_failed()
        passed = failed is None
        self._warm_wasted += output is None and passed
        disagreed = output is not None and passed != warm_passed
        if disagreed or self._warm_wasted > 2 + self._warm_passes // 50:
            self._warm = None
        return failed

    def seems_to_pass(self, example: Example[Any]) -> bool:
        if self._warm is None or len(example.text) > MOST_WARM_BYTES:
            return self.failed_trial(example) is None
        return bool(self.warm_opinion(example))

    def warm_opinion(self, example: Example[Any], seconds: float | None = None) -> bool | None:
        """Whether a warm run's output is right; None if there was none within `seconds`."""
        output = self._warm.run(example.text, seconds) if self._warm else None
        return None if output is None else not self._oracle.fault(example, output)

    @property
    def warm_has_stalled(self) -> bool:
        return self._warm is not None and self._warm.restarts > 0


class FunctionSubject:
    """A function from the input's text to the answer, called in this process."""

    is_quick = True

    def __init__(self, oracle: Oracle, function: Callable[[str], object]) -> None:
        self._oracle = oracle
        self._function = function

    def trial(self, example: Example[Any]) -> Trial:
        try:
            output = str(self._function(example.text.decode())).encode(errors="backslashreplace")
        except (Exception, SystemExit) as error:
            trace = traceback.format_exc().encode(errors="backslashreplace")
            return Trial(Verdict.RE, repr(error), stderr=trace, ending=(type(error).__name__,))
        fault = self._oracle.fault(example, output)
        return Trial(Verdict.WA if fault else Verdict.AC, fault or "", output)

    def failed_trial(self, example: Example[Any]) -> Trial | None:
        return self.trial(example).if_failed()

    def seems_to_pass(self, example: Example[Any]) -> bool:
        return self.failed_trial(example) is None
