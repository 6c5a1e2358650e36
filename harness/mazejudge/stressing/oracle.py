"""Knows the right answer: from the problem's reference, or from the user's own programs."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import Any

from mazejudge.decoding import readable
from mazejudge.errors import InvalidInput, JudgeError
from mazejudge.judging.rules import Rules, rules_of
from mazejudge.problem import Problem
from mazejudge.running.limits import Limits
from mazejudge.running.outcome import failure_of
from mazejudge.running.program import BuiltProgram, Runner
from mazejudge.running.sandbox import Sandbox
from mazejudge.running.streams import chunks
from mazejudge.testsets.drawing import Example, reference_answer
from mazejudge.verdict import TOO_COSTLY

HELPER_LIMITS = Limits(cpu_seconds=10, memory_mib=2048)


@dataclass(frozen=True)
class Helpers:
    """The user's generator and trusted solution, each with the path that they gave."""

    generator: tuple[str, BuiltProgram] | None = None
    against: tuple[str, BuiltProgram] | None = None


class Oracle:
    def __init__(self, problem: Problem[Any] | None, rules: Rules | None = None) -> None:
        self.problem = problem
        self.rules = rules or rules_of(problem)
        self._runners: dict[str, tuple[str, Runner]] = {}
        self._too_large_bytes: int | None = None

    @classmethod
    @contextmanager
    def open(
        cls, problem: Problem[Any] | None, rules: Rules, helpers: Helpers, sandbox: Sandbox
    ) -> Iterator["Oracle"]:
        oracle = cls(problem, rules)
        with ExitStack() as stack:
            for role, helper in vars(helpers).items():
                if helper is not None:
                    runner = stack.enter_context(helper[1].runner(sandbox, HELPER_LIMITS))
                    oracle._runners[role] = helper[0], runner
            yield oracle

    @property
    def has_generator(self) -> bool:
        return "generator" in self._runners

    def generated(self, seed: int) -> Example[Any]:
        """An input from the user's generator, validated if there is a problem."""
        path, runner = self._runners["generator"]
        origin = f"the generator {path} (seed {seed})"
        with runner.run(b"", [str(seed)]) as (run, output):
            if failure := failure_of(run, runner.limits, runner.program.language):
                raise JudgeError(f"{origin} failed: {failure[1]}")
            text = b"".join(chunks(output))
        if not text.strip():
            raise JudgeError(f"{origin} printed nothing")
        if self.problem is None:
            return Example(None, text, b"")
        try:
            value = self.problem.parse(text, "its output")
        except InvalidInput as fault:
            raise JudgeError(f"{origin} made an invalid input: {fault}") from fault
        answer = reference_answer(self.problem, value, origin)
        return Example(value, self.problem.write(value).encode(), answer)

    def answered(self, example: Example[Any]) -> Example[Any] | None:
        """The example with the answer to go by; None if it is too large for `--against`."""
        if "against" not in self._runners:
            return example
        if self._too_large_bytes is not None and len(example.text) >= self._too_large_bytes:
            return None
        path, runner = self._runners["against"]
        with runner.run(example.text) as (run, output):
            failure = failure_of(run, runner.limits, runner.program.language)
            answer = b"".join(chunks(output))
        if failure and failure[0] in TOO_COSTLY and not self.has_generator:
            # A brute force cannot be expected to cope with all that the families make.
            self._too_large_bytes = len(example.text) // 2 if len(example.text) > 200 else None
            return None
        cause = failure and failure[1]
        if not cause and self.problem and (fault := self.fault(example, answer)):
            cause = f"it disagrees with the reference of {self.problem.name} ({fault})"
        if cause:
            shown = readable(example.text, 400)
            raise JudgeError(f"the reference {path} is broken: {cause}. The input was:\n{shown}")
        return replace(example, answer=answer)

    def fault(self, example: Example[Any], output: bytes) -> str | None:
        """Why the output is wrong, or None."""
        if output == example.answer:
            return None
        return self.rules.check(example.text, example.answer, output).fault
