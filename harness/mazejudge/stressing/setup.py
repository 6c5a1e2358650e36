"""All that a stress run needs, in a form that can be built on this machine or on another."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from mazejudge.judging.rules import Rules
from mazejudge.problem import Problem
from mazejudge.programs.bundle import Bundle
from mazejudge.programs.program import Program
from mazejudge.programs.scope import current_desks
from mazejudge.running.compiler import Compiler
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import Limits
from mazejudge.stressing.oracle import Helpers, Oracle
from mazejudge.stressing.search import Bench
from mazejudge.stressing.subjects import Contestant, Subject


@dataclass(frozen=True, kw_only=True)
class Setup:
    problem: Problem[Any] | None
    rules: Rules
    solution: Bundle
    generator: Program | None
    against: Program | None
    limits: Limits
    warm: bool

    @property
    def programs(self) -> list[Program]:
        own = self.problem._programs if self.problem else []
        return [*own, *self.rules.programs, *filter(None, (self.generator, self.against))]

    def bench(self, compiler: Compiler) -> Bench:
        """Compiles everything first. Raises `CompileError` if the solution is at fault."""
        build = current_desks().build
        for program in self.programs:
            build(program)
        helpers = Helpers(
            *(
                (str(each.path), build(each)) if each else None
                for each in (self.generator, self.against)
            )
        )
        source = self.solution.source(load_languages())
        contestant = Contestant.build(compiler, source, self.limits, self.warm)

        @contextmanager
        def bench() -> Iterator[tuple[Oracle, Subject]]:
            with (
                Oracle.open(self.problem, self.rules, helpers, compiler.sandbox) as oracle,
                contestant.open(oracle) as subject,
            ):
                yield oracle, subject

        return bench
