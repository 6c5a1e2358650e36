"""Knows the right answer: from the problem's reference, or from the user's own programs."""

from dataclasses import replace
from typing import Any

from mazejudge.base.errors import InvalidInput, JudgeError
from mazejudge.base.text import readable
from mazejudge.checking.rules import Rules
from mazejudge.model.problem import Problem
from mazejudge.model.program import Program
from mazejudge.model.verdict import TOO_COSTLY, Verdict
from mazejudge.running.outcome import failure_of
from mazejudge.running.pool import ProgramPool
from mazejudge.testsets.drawing import Example, reference_answer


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
        self._generator = generator
        self._against = against
        self._too_large_bytes: int | None = None

    @property
    def has_generator(self) -> bool:
        return self._generator is not None

    def generated(self, seed: int) -> Example[Any]:
        """An input from the user's generator, validated if there is a problem."""
        assert self._generator
        origin = f"the generator {self._generator.path} (seed {seed})"
        failure, text = self._run(self._generator, [str(seed)], b"")
        if failure:
            raise JudgeError(f"{origin} failed: {failure[1]}")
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
        if self._against is None:
            return example
        if self._too_large_bytes is not None and len(example.text) >= self._too_large_bytes:
            return None
        path, (failure, answer) = self._against.path, self._run(self._against, [], example.text)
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
        return self.rules.check(example.text, example.answer, output, self.pool).fault

    def _run(
        self, program: Program, arguments: list[str], given: bytes
    ) -> tuple[tuple[Verdict, str] | None, bytes]:
        with self.pool.workspace(program) as workspace:
            run, output = workspace.run(arguments, given)
        return failure_of(run, workspace.limits, workspace.built.language), output
