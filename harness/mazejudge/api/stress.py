"""`stress`: the whole job, from paths to a shrunk failure."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from mazejudge.api.machines import open_engine
from mazejudge.base.errors import Interrupted, UsageError
from mazejudge.base.files import StrPath, file_errors
from mazejudge.base.progress import Progress, silent
from mazejudge.checking.options import RuleOptions, as_program
from mazejudge.judging.time_limit import with_time_limit
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.loading.loader import ProblemName, load
from mazejudge.loading.package import require_reference
from mazejudge.loading.tests import with_tests
from mazejudge.model.program import Program
from mazejudge.model.results import Failure
from mazejudge.model.verdict import Verdict
from mazejudge.running.bundles import lone_file
from mazejudge.running.compiler import CompileError
from mazejudge.running.context import RunContext
from mazejudge.running.languages import language_of_file
from mazejudge.running.limits import LimitOptions, stack_notes
from mazejudge.stressing.later_steps import later_step
from mazejudge.stressing.results import StressResult
from mazejudge.stressing.run import Budget, StressRun
from mazejudge.stressing.saving import save_example
from mazejudge.stressing.setup import Setup
from mazejudge.stressing.shrinking import SHRINK_SECONDS
from mazejudge.stressing.state import RunState

DEFAULT_SECONDS, DEFAULT_SLOW_SECONDS = 20, 45
_HELPER_SECONDS = 10


def stress(
    problem: ProblemName | None,
    solution: StrPath,
    *,
    seconds: float | None = None,
    cases: int | None = None,
    seed: int | None = None,
    against: StrPath | None = None,
    generator: StrPath | None = None,
    checker: StrPath | None = None,
    checker_protocol: str | None = None,
    validator: StrPath | None = None,
    compare: str | None = None,
    float_tolerance: float | None = None,
    slow: bool = False,
    max_size: int | None = None,
    shrink_seconds: float = SHRINK_SECONDS,
    save: StrPath | None = None,
    warm: bool = True,
    language: str | None = None,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    time_scale: float = 1,
    sandbox: bool = True,
    cache: bool = True,
    cluster: str | None = None,
    progress: Progress = silent,
) -> StressResult:
    """Find an input that breaks `solution`, and shrink it; with `slow`, find the slowest input.

    The search ends at the first failure, or after `seconds` or `cases`, whichever comes first.
    `problem` may be None if `against` and `generator` are both given. Ctrl-C raises a
    `KeyboardInterrupt` whose `result` is the best so far.
    """
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    budget = _budget(seed, seconds, cases, max_size, shrink_seconds, slow)
    with RunContext(sandbox=sandbox, jobs=jobs, cache=cache, progress=progress) as context:
        loaded = _stressed_problem(problem, against, generator, context)
        if save is not None:
            with file_errors("create the folder", save):
                os.makedirs(save, exist_ok=True)
        chosen = language_of_file(solution, context.languages, language)
        if loaded.limits.derives_time and time_limit is None:
            with open_engine(context, cluster, jobs) as engine:
                loaded = with_time_limit(with_tests(loaded, context), engine)
        loaded = loaded.with_rules(
            RuleOptions(
                compare=compare,
                float_tolerance=float_tolerance,
                checker=_helper(checker, checker_protocol),
                checker_protocol=checker_protocol,
            )
        )
        setup = Setup(
            problem=loaded.problem,
            rules=loaded.rules,
            solution=lone_file(solution, chosen.name),
            generator=_helper(generator),
            against=loaded.admission.with_includes(_helper(against)),
            limits=loaded.limits.of(chosen, options),
            warm=warm and not slow,
        ).validated_by(_helper(validator))
        call = _Call(loaded, setup, budget, context, slow, save, cluster, jobs, time_scale)
        return call.run()


def _budget(
    seed: int | None,
    seconds: float | None,
    cases: int | None,
    max_size: int | None,
    shrink_seconds: float,
    slow: bool,
) -> Budget:
    if seconds is None and cases is None:
        seconds = DEFAULT_SLOW_SECONDS if slow else DEFAULT_SECONDS
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    return Budget(
        seed=seed, seconds=seconds, cases=cases, max_size=max_size, shrink_seconds=shrink_seconds
    )


def _stressed_problem(
    problem: ProblemName | None,
    against: StrPath | None,
    generator: StrPath | None,
    context: RunContext,
) -> LoadedProblem:
    if problem is None:
        if against is None or generator is None:
            raise UsageError("name a problem, or give both --against and --gen")
        return LoadedProblem(name="")
    loaded = load(problem, context)
    loaded.require_problem()
    require_reference(loaded)
    return loaded


def _helper(path: StrPath | None, protocol: str | None = None) -> Program | None:
    return (
        None
        if path is None
        else as_program(Program(path, protocol=protocol or "testlib", seconds=_HELPER_SECONDS))
    )


@dataclass
class _Call:
    """One call of `stress`, once its files have been read."""

    loaded: LoadedProblem
    setup: Setup
    budget: Budget
    context: RunContext
    slow: bool
    save: StrPath | None
    cluster: str | None
    jobs: int | None
    time_scale: float
    state: RunState = field(default_factory=RunState)

    def run(self) -> StressResult:
        state = self.state
        try:
            with later_step("the run", state.errors, state.has_result), self._open() as run:
                if self.slow:
                    run.find_slowest()
                else:
                    run.find_failure(self.context.threads)
            return self._result()
        except KeyboardInterrupt:
            raise Interrupted(replace(self._result(), interrupted=True)) from None
        except CompileError as error:
            failure = Failure(
                verdict=Verdict.CE, message=str(error), input="", expected="", actual=""
            )
            return replace(self._result(), failure=failure)

    @contextmanager
    def _open(self) -> Iterator[StressRun]:
        context, solution = self.context, self.setup.solution
        admitted = self.loaded.admission.admit(solution, context.language(solution.language))
        setup = replace(self.setup, solution=admitted)
        context.progress("Compiling", 0, None)
        if not self.cluster:
            yield setup.build(self.budget, self.state, context)
            return
        from mazejudge.cluster.stressing import ClusterStressRun
        from mazejudge.cluster.workers import open_cluster

        with open_cluster(self.cluster, context.is_sandboxed, self.jobs) as workers:
            try:
                yield ClusterStressRun(workers, setup, self.budget, self.state, context)
            finally:
                self.state.notes += workers.notes

    def _result(self) -> StressResult:
        state, tally, limits, saved = self.state, self.state.tally, self.setup.limits, self._save()
        notes = [*self.loaded.notes, *stack_notes([limits]), *self._unused_options()]
        return StressResult(
            problem=self.loaded.name,
            seed=self.budget.seed,
            cases_run=len(tally.seen),
            skipped_cases=len(tally.skipped),
            search_seconds=round(state.search_seconds, 3),
            failure=state.failure(),
            families=dict(tally.families.most_common()),
            mutated_cases=tally.mutated,
            largest_input_bytes=tally.largest_bytes,
            warm=tally.warm,
            time_limit_seconds=limits.cpu_seconds,
            memory_limit_mib=limits.memory_mib,
            time_scale=self.time_scale,
            sandbox=self.context.is_sandboxed,
            slowest=state.slowest.measurement if state.slowest else None,
            largest_memory=state.largest.measurement if state.largest else None,
            growth=tuple(state.growth),
            saved=saved,
            workers=tuple(sorted(state.workers)),
            notes=(*notes, *self._search_notes(), *state.notes, *state.errors),
            errors=tuple(state.errors),
        )

    def _save(self) -> Path | None:
        finding, slowest = self.state.finding, self.state.slowest
        example = finding.example if finding else slowest and slowest.drawn.example
        if self.save is not None and example:
            with later_step("saving the input", self.state.errors):
                return save_example(example, Path(self.save))
        return None

    def _unused_options(self) -> Iterator[str]:
        families = self.setup.problem.families if self.setup.problem else ()
        if self.budget.max_size is not None:
            if self.setup.generator:
                yield "--max-size is not used: --gen alone decides how large its inputs are"
            elif all(family.min_size == family.max_size for family in families):
                yield "--max-size makes no input smaller: each generator has only one size"
        if self.slow and (self.jobs or 1) > 1:
            yield "-j is not used by --slow, which times one run at a time"

    def _search_notes(self) -> Iterator[str]:
        tally, cause = self.state.tally, "too much for the time or memory of --against"
        if tally.check_note:
            yield tally.check_note
        if tally.skipped:
            yield f"{len(tally.skipped):,} of {tally.drawn:,} inputs were skipped as {cause}"
        if count := tally.answered_by_reference:
            share = f"{count:,} of {tally.drawn:,} inputs"
            yield f"{share} were {cause}, and were answered by the problem's reference alone"
        if self.slow and self.state.slowest:
            yield "--slow follows measured times, so a replay may end on another input"
