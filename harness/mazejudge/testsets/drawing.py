"""Draws one validated, answered input from a family."""

import hashlib
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from mazejudge.base.errors import (
    InvalidInput,
    JudgeError,
    MazejudgeError,
    UsageError,
    described,
    own_code,
)
from mazejudge.model.problem import Family, Input, Problem
from mazejudge.model.program import Program


class MadeInvalid(JudgeError):
    """A generator or a sample breaks the problem's own rules."""


@dataclass(frozen=True)
class Example(Generic[Input]):
    """A valid input, as a value and as text, with the reference's answer."""

    value: Input
    text: bytes
    answer: bytes


def derive_seed(*parts: object) -> int:
    """A seed that depends on nothing but `parts`. 48 bits survive any JSON reader."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:6])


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
    with own_code(f"`write`, given the input of {origin},"):
        text = problem.write(value)
    if not isinstance(text, str):
        raise JudgeError(f"`write` returned {type(text).__name__}; expected the input's text")
    return text


def read_value(problem: Problem[Input], text: bytes | str, origin: str) -> Input:
    """Raises `InvalidInput` if the text is at fault, and `JudgeError` if `read` is."""
    with own_code(f"`read`, on {origin},"):
        return problem.parse(text, origin)


def mutated_value(problem: Problem[Input], rng: Random, value: Input) -> Input:
    assert problem.mutate
    with own_code("`mutate`"):
        return problem.mutate(rng, value)


def reached_goals(problem: Problem[Input], value: Input) -> set[str]:
    with own_code("`coverage.reached`"):
        return set(problem.coverage.reached(value)) if problem.coverage else set()


def located_fault(fault: InvalidInput) -> str:
    """For an input that is in no file, where `NAME:1:1` would read as a part of the name."""
    return f"line {fault.line}, column {fault.column}: {fault.cause}"


def reference_answer(problem: Problem[Any], value: object, origin: str) -> bytes:
    try:
        return problem.answer(value).encode()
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
    return Example(value, text.encode(), reference_answer(problem, value, origin))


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
    return Example(value, text.encode(), reference_answer(problem, value, "a proposed input"))
