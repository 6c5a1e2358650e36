"""Draws one validated, answered input from a family."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial, update_wrapper
from random import Random
from typing import Any, Generic, cast

from mazejudge.base.errors import (
    InvalidInput,
    JudgeError,
    MazejudgeError,
    UsageError,
    described,
    own_code,
)
from mazejudge.base.text import excerpt
from mazejudge.model.problem import Family, Input, OnText, Problem, answer_to
from mazejudge.model.program import Program, called_with
from mazejudge.model.reader import InputText


class MadeInvalid(JudgeError):
    """A generator or a sample breaks the problem's own rules."""


@dataclass(frozen=True)
class Example(Generic[Input]):
    """A valid input, as a value and as text, with the reference's answer."""

    value: Input
    text: bytes
    answer: bytes

    @property
    def one_line(self) -> str:
        """The start of the text, for a note."""
        return excerpt(b" / ".join(self.text.splitlines()), 120)


def derive_seed(*parts: object) -> int:
    """A seed that depends on nothing but `parts`. 48 bits survive any JSON reader."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:6])


def with_parameters(family: Family[Input], parameters: Mapping[str, Any]) -> Family[Input]:
    """A program gets each parameter in place of its `{name}`, or else as `--name=value`."""
    if not parameters:
        return family
    if not isinstance(program := family.make, Program):
        make = update_wrapper(partial(family.make, **parameters), family.make)
        make.__name__ = family.name
        return replace(family, make=make)
    words = list(program.arguments or ("{seed}", "{size}"))
    for name, value in parameters.items():
        if any(f"{{{name}}}" in word for word in words):
            words = [word.replace(f"{{{name}}}", str(value)) for word in words]
        else:
            words.append(f"--{name}={value}")
    called = called_with(program, *words)
    called.name = program.name
    return replace(family, make=called)


def make_value(family: Family[Input], rng: Random, size: int) -> Input:
    try:
        return family.make(rng, size)
    except MazejudgeError:
        raise
    except Exception as error:
        raise JudgeError(
            f"generator {family.name} failed at size {size}: {described(error)}"
        ) from error


def drawn_text(problem: Problem[Input], family: Family[Input], rng: Random, size: int) -> str:
    made = make_value(family, rng, size)
    if isinstance(family.make, Program):
        return str(made)
    return written_text(problem, made, f"generator {family.name}")


def written_text(problem: Problem[Input], value: Input, origin: str) -> str:
    if isinstance(value, InputText):
        return value
    with own_code(f"`write`, given the input of {origin},"):
        text = problem.write(value)
    if not isinstance(text, str):
        raise JudgeError(f"`write` returned {type(text).__name__}; expected the input's text")
    return text


def read_value(problem: Problem[Input], text: bytes | str, origin: str) -> Input:
    """Raises `InvalidInput` if the text is at fault, and `JudgeError` if `read` is."""
    with own_code(f"`read`, on {origin},"):
        return problem.parse(text, origin)


def mutated_value(problem: Problem[Input], rng: Random, given: Example[Input] | Input) -> Input:
    """Pass the example where there is one: what is derived from `read` works on its text."""
    assert problem.mutate
    with own_code("`mutate`"):
        return problem.mutate(rng, _given_to(problem.mutate, given))


def reached_goals(problem: Problem[Input], given: Example[Input] | Input) -> set[str]:
    if problem.coverage is None:
        return set()
    with own_code("`coverage.reached`"):
        return set(problem.coverage.reached(_given_to(problem.coverage.reached, given)))


def goals_of_text(problem: Problem[Input], text: bytes, origin: str) -> set[str]:
    """Of a test's input, which is valid and in its proper form."""
    if problem.coverage and isinstance(problem.coverage.reached, OnText):
        return reached_goals(problem, cast(Input, InputText(text.decode())))
    return reached_goals(problem, read_value(problem, text, origin))


def _given_to(part: object, given: Any) -> Any:
    if not isinstance(given, Example):
        return given
    return InputText(given.text.decode()) if isinstance(part, OnText) else given.value


def located_fault(fault: InvalidInput) -> str:
    """For an input that is in no file, where `NAME:1:1` would read as a part of the name."""
    return f"line {fault.line}, column {fault.column}: {fault.cause}"


def reference_answer(
    problem: Problem[Any], value: object, origin: str, text: bytes | str | None = None
) -> bytes:
    """`text` is what the value was read from."""
    try:
        return answer_to(problem, value, text).encode()
    except UsageError:
        raise
    except MazejudgeError as error:
        raise JudgeError(f"the reference solver failed on {origin}: {error}") from error
    except Exception as error:
        raise JudgeError(f"the reference solver failed on {origin}: {described(error)}") from error


def checked_example(problem: Problem[Input], text: str, origin: str) -> Example[Input]:
    """Validate and answer a text that we made. The answer is for the text as it reads back."""
    try:
        with own_code(f"`read`, on {origin},"):
            value, faults = problem.inspect(text, origin)
        if faults:
            raise faults[0]
    except InvalidInput as fault:
        raise MadeInvalid(f"the input of {origin} is invalid: {located_fault(fault)}") from fault
    return Example(value, text.encode(), reference_answer(problem, value, origin, text))


def draw_example(
    problem: Problem[Input], family: Family[Input], rng: Random, size: int
) -> Example[Input]:
    text = drawn_text(problem, family, rng, size)
    return checked_example(problem, text, f"generator {family.name} at size {size}")


def proposed_example(problem: Problem[Input], value: Input) -> Example[Input] | None:
    """What a shrink or mutation step proposes, answered; None if it is not a valid input."""
    text = written_text(problem, value, "a `shrink` or `mutate` step")
    try:
        value = read_value(problem, text, "a proposed input")
    except InvalidInput:
        return None
    return Example(value, text.encode(), reference_answer(problem, value, "a proposed input", text))
