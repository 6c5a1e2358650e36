"""All that a stress run needs, in a form that can be built on this machine or on another."""

from dataclasses import dataclass, replace
from typing import Any

from mazejudge.checking.rules import Rules
from mazejudge.model.bundle import Bundle
from mazejudge.model.problem import Problem, programs_of
from mazejudge.model.program import Program
from mazejudge.running.context import RunContext
from mazejudge.running.hints import newer_standard_note
from mazejudge.running.limits import Limits
from mazejudge.stressing.guesses import Guess
from mazejudge.stressing.oracle import Oracle, can_answer, unanswered
from mazejudge.stressing.run import Budget, StressRun
from mazejudge.stressing.state import RunState
from mazejudge.stressing.subjects import BuiltSolution


@dataclass(frozen=True, kw_only=True)
class Setup:
    problem: Problem[Any] | None
    rules: Rules
    solution: Bundle
    generator: Program | None
    against: tuple[Program, ...]
    limits: Limits
    warm: bool
    guess: Guess | None = None
    sifters: tuple[Program, ...] = ()

    @property
    def programs(self) -> list[Program]:
        own = programs_of(self.problem) if self.problem else []
        helpers = (*filter(None, [self.generator]), *self.against, *self.sifters)
        return [*own, *self.rules.programs, *helpers]

    @property
    def has_reference(self) -> bool:
        return can_answer(self.problem)

    @property
    def has_answers(self) -> bool:
        return bool(self.against) or self.has_reference

    def validated_by(self, validator: Program | None) -> "Setup":
        """With a validator, the user's three programs are a problem, whose inputs can be shrunk."""
        if validator is None:
            return self
        if self.problem:
            validators = (*self.problem.validators, validator)
            return replace(self, problem=replace(self.problem, validators=validators))
        problem: Problem[str] = Problem(
            name="",
            time_limit_seconds=self.limits.cpu_seconds,
            memory_limit_mib=self.limits.memory_mib,
            solve=unanswered,
            validators=(validator,),
        )
        return replace(self, problem=problem)

    def oracle(self, context: RunContext) -> Oracle:
        others = (self.generator, self.against, self.guess, self.sifters)
        return Oracle(self.problem, self.rules, context.pool, *others)

    def build(self, budget: Budget, state: RunState, context: RunContext) -> StressRun:
        """Compiles everything first. Raises `CompileError` if the solution is at fault."""
        for program in self.programs:
            context.pool.build(program)
        built = BuiltSolution.build(context.compiler, self.solution, self.limits, self.warm)
        standard = built.program.standard
        if standard and (note := newer_standard_note(standard)) not in state.notes:
            state.notes.append(note)
        oracle = self.oracle(context)
        if self.guess and self.against:
            from mazejudge.stressing.vetting import Vetting

            oracle.vetting = Vetting(oracle, self.guess, budget.max_size)
        if self.warm:
            oracle.against.plan_warm_runs(Limits(cpu_seconds=2, memory_mib=1024))
        return StressRun(
            oracle=oracle,
            open_subject=lambda: built.open(oracle),
            budget=budget,
            context=context,
            state=state,
            progress=context.progress,
            limits=self.limits,
            diagnoses=True,
        )
