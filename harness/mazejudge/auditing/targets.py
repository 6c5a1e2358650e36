"""The wrong programs that a set should reject: mutants, and the problem's catalogue."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from mazejudge.auditing.mutations import Mutation, mutations
from mazejudge.auditing.schemata import VARIABLE, render
from mazejudge.problem import Problem
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.limits import Limits
from mazejudge.running.program import BuiltProgram
from mazejudge.running.sources import Source
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.subjects import Contestant, ProgramSubject

_ERROR_LINE = re.compile(r":(\d+)(?::\d+)?: error")
_MOST_SHARED_BUILDS = 12


@dataclass(frozen=True, kw_only=True)
class Target:
    file: str
    line: int = 0
    """0 for an entry of the catalogue."""
    column: int = 0
    change: str
    source: Source
    limits: Limits
    built: Contestant | None = None
    """The program that it shares with other mutants, with the switch set for it."""
    mutation: Mutation | None = None
    is_slow: bool = False
    may_run_warm: bool = True

    @property
    def name(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.change}" if self.line else self.file

    def contestant(self, compiler: Compiler) -> Contestant:
        """Raises `CompileError` for a mutant that is no program."""
        if self.built:
            return self.built if self.may_run_warm else replace(self.built, plan=None)
        source = self.source
        if self.mutation:
            source = replace(source, data=self.mutation.apply(source.data))
        # A second build for a warm server costs more than it saves on a hundred cases.
        warm = self.may_run_warm and source.language.warm != "native"
        return Contestant.build(compiler, source, self.limits, warm)


@contextmanager
def open_bench(
    problem: Problem[Any], contestant: Contestant
) -> Iterator[tuple[Oracle, ProgramSubject]]:
    oracle = Oracle(problem)
    with contestant.open(oracle) as subject:
        yield oracle, subject


def mutants_of(
    file: str, source: Source, limits: Limits, compiler: Compiler
) -> tuple[list[Target], Contestant | None]:
    """The mutants, and the shared program with no mutation switched on, if there is one."""
    numbered = dict(enumerate(mutations(source.language.name, source.data), 1))
    shared, members = None, set[int]()
    if source.language.name in ("cpp", "java"):
        shared, members = _shared_build(source, numbered, limits, compiler)
    targets = [
        Target(
            file=file,
            line=mutation.line,
            column=mutation.column,
            change=mutation.change,
            source=source,
            limits=limits,
            built=_switched(shared, number) if shared and number in members else None,
            mutation=mutation,
        )
        for number, mutation in numbered.items()
    ]
    return targets, _switched(shared, 0) if shared else None


def _shared_build(
    source: Source, numbered: dict[int, Mutation], limits: Limits, compiler: Compiler
) -> tuple[Contestant | None, set[int]]:
    """Leave out the mutations that the compiler objects to, until the rest compile together."""
    members = {number: each for number, each in numbered.items() if not each.needs_own_build}
    for _ in range(_MOST_SHARED_BUILDS):
        text, lines = render(source.language.name, source.data, members)
        try:
            return Contestant.build(compiler, replace(source, data=text), limits, True), {*members}
        except CompileError as error:
            faulty = {int(line) for line in _ERROR_LINE.findall(str(error))}
            blamed = {number for number in members if faulty.intersection(lines[number])}
            # "Might not have been initialized" points at a use, far from the dropped assignment.
            if unset := re.findall(r"variable (\w+) might not", str(error)):
                assigns = re.compile(rf"\b({'|'.join(unset)})\s*=[^=]".encode())
                statements = {n: each for n, each in members.items() if each.is_statement}
                found = {
                    n for n, m in statements.items() if assigns.search(source.data, m.start, m.end)
                }
                blamed = found or set(statements) or blamed
            blamed = blamed or {number for number in members if members[number].is_statement}
            members = {number: members[number] for number in members.keys() - blamed}
            if not blamed or not members:
                break
    return None, set()


def _switched(contestant: Contestant, number: int) -> Contestant:
    def with_switch(program: BuiltProgram) -> BuiltProgram:
        language = program.language
        language = replace(language, environment={**language.environment, VARIABLE: str(number)})
        return replace(program, toolchain=replace(program.toolchain, language=language))

    plan = contestant.plan
    plan = replace(plan, program=with_switch(plan.program)) if plan else None
    return replace(contestant, program=with_switch(contestant.program), plan=plan)
