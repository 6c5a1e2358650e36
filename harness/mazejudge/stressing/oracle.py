"""Knows the right answer: from the problem's reference, or from the user's own programs."""

from dataclasses import replace
from typing import Any

from mazejudge.base.errors import InvalidInput, JudgeError
from mazejudge.base.text import readable
from mazejudge.checking.results import CheckResult
from mazejudge.checking.rules import Rules
from mazejudge.model.problem import Problem
from mazejudge.model.program import Program
from mazejudge.model.verdict import TOO_COSTLY, Verdict
from mazejudge.running.outcome import failure_of
from mazejudge.running.pool import ProgramPool
from mazejudge.testsets.drawing import (
    Example,
    located_fault,
    read_value,
    reference_answer,
    written_text,
)

_LEAST_TELLING_BYTES = 200


class Oracle:
    def __init__(
        self,
        problem: Problem[Any] | None,
        rules: Rules,
        pool: ProgramPool,
        generator: Program | None = None,
        against: Program | None = None,
    ) -> None:
        self.problem = problem
        self.rules = replace(rules, trusts_answer=rules.is_plain)
        self.pool = pool
        self.generator = generator
        self.check_note = ""
        """The first reason to distrust an output that was accepted."""
        self._against = against
        self._too_large: set[int] = set()
        self._too_large_bytes = float("inf")

    @property
    def has_reference(self) -> bool:
        """Whether anything but `--against` can answer an input."""
        return self.problem is not None and self.problem.solve is not self._against

    def generator_output(self, seed: int) -> bytes:
        assert self.generator
        failure, text = self._run(self.generator, [str(seed)], b"")
        if failure:
            raise JudgeError(f"{self._origin(seed)} failed: {failure[1]}")
        if not text.strip():
            raise JudgeError(f"{self._origin(seed)} printed nothing")
        return text

    def generated(self, seed: int, text: bytes | None = None) -> Example[Any]:
        """An input from the user's generator, validated if there is a problem.

        `text` is the generator's output, if that is known already.
        """
        text, origin = text or self.generator_output(seed), self._origin(seed)
        if self.problem is None:
            return Example(None, text, b"")
        try:
            value = read_value(self.problem, text, f"the input of {origin}")
        except InvalidInput as fault:
            raise JudgeError(f"{origin} made an invalid input: {located_fault(fault)}") from fault
        answer = reference_answer(self.problem, value, origin) if self.has_reference else b""
        return Example(value, written_text(self.problem, value, origin).encode(), answer)

    def answered(self, example: Example[Any]) -> Example[Any] | None:
        """The example with the answer to go by; None if it is too large for `--against`."""
        if self._against is None:
            return example
        if len(example.text) >= self._too_large_bytes or hash(example.text) in self._too_large:
            return None
        path, (failure, answer) = self._against.path, self._run(self._against, [], example.text)
        if failure and failure[0] in TOO_COSTLY:
            self._remember_too_large(example.text)
            return None
        cause = failure and failure[1]
        if self.problem and self.has_reference and not cause:
            fault = self.fault(example, answer)
            cause = fault and f"it disagrees with the reference of {self.problem.name} ({fault})"
        if cause:
            shown = readable(example.text, 400)
            raise JudgeError(f"the reference {path} is broken: {cause}. The input was:\n{shown}")
        return replace(example, answer=answer)

    def fault(self, example: Example[Any], output: bytes) -> str | None:
        """Why the output is wrong, or None."""
        return self.fault_in(self.rules.check(example.text, example.answer, output, self.pool))

    def fault_in(self, check: CheckResult) -> str | None:
        """An output that earns only a share of the points is wrong too."""
        self.check_note = self.check_note or check.note
        return check.fault or check.shortfall

    def _remember_too_large(self, text: bytes) -> None:
        self._too_large.add(hash(text))
        # A guess at other inputs depends on the order in which this worker met them. That does no
        # harm only where the reference steps in, so that the solution is run either way.
        if self.has_reference and len(text) > _LEAST_TELLING_BYTES:
            self._too_large_bytes = len(text) // 2

    def _origin(self, seed: int) -> str:
        assert self.generator
        return f"the generator {self.generator.path} (seed {seed})"

    def _run(
        self, program: Program, arguments: list[str], given: bytes
    ) -> tuple[tuple[Verdict, str] | None, bytes]:
        with self.pool.workspace(program) as workspace:
            run, output = workspace.run(arguments, given)
        failure = failure_of(run, workspace.limits, workspace.built.language)
        if failure and failure[0] is Verdict.JE:
            raise JudgeError(f"{program.path} could not be run: {failure[1]}")
        return failure, output
