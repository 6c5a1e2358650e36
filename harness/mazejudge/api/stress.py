"""`stress`: the whole job, from paths to a shrunk failure."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from mazejudge.api.machines import open_engine
from mazejudge.base.errors import UsageError
from mazejudge.base.files import StrPath, file_errors, write_atomically
from mazejudge.base.hashing import content_key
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
from mazejudge.stressing.hunt import SHRINK_SECONDS, Budget, Hunt
from mazejudge.stressing.results import StressInterrupted, StressResult
from mazejudge.stressing.setup import Setup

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
    """Hunt for an input that breaks `solution`, and shrink it; with `slow`, for the slowest input.

    The search ends at the first failure, or after `seconds` or `cases`, whichever comes first.
    `problem` may be None if `against` and `generator` are both given. Ctrl-C raises a
    `KeyboardInterrupt` whose `result` is the best so far.
    """
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    if any(value is not None and not value > 0 for value in (seconds, cases)):
        raise UsageError("--seconds and --cases must be above 0")
    if seconds is None and cases is None:
        seconds = DEFAULT_SLOW_SECONDS if slow else DEFAULT_SECONDS
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    budget = Budget(
        seed=seed, seconds=seconds, cases=cases, max_size=max_size, shrink_seconds=shrink_seconds
    )
    with RunContext(sandbox=sandbox, jobs=jobs, cache=cache, progress=progress) as context:
        loaded = _stressed_problem(problem, against, generator, context)
        if save is not None:
            with file_errors("create the folder", save):
                os.makedirs(save, exist_ok=True)
        chosen = language_of_file(solution, context.languages, language)
        if loaded.limits.derives_time and time_limit is None:
            with open_engine(context, cluster, jobs) as engine:
                loaded = with_time_limit(with_tests(loaded, context), engine)
        checking = RuleOptions(
            compare=compare, float_tolerance=float_tolerance, checker=_helper(checker)
        )
        setup = Setup(
            problem=loaded.problem,
            rules=checking.apply(loaded.rules),
            solution=lone_file(solution, chosen.name),
            generator=_helper(generator),
            against=loaded.admission.with_includes(_helper(against)),
            limits=loaded.limits.of(chosen, options),
            warm=warm and not slow,
        ).validated_by(_helper(validator))
        result = StressResult(
            problem=loaded.name,
            seed=seed,
            time_limit_seconds=setup.limits.cpu_seconds,
            memory_limit_mib=setup.limits.memory_mib,
            time_scale=time_scale,
            sandbox=sandbox,
            notes=tuple(stack_notes([setup.limits])),
        )
        try:
            setup = replace(setup, solution=loaded.admission.admit(setup.solution, chosen))
            with _open_hunt(setup, budget, context, cluster, jobs) as hunt:
                return _hunted(hunt, slow, result, save)
        except CompileError as error:
            failure = Failure(
                verdict=Verdict.CE, message=str(error), input="", expected="", actual=""
            )
            return replace(result, failure=failure)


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
    families = loaded.require_problem().families
    require_reference(loaded)
    if generator is None and not any(family.stress_weight for family in families):
        raise UsageError(f"problem {loaded.name} has no generator families: pass --gen")
    return loaded


def _helper(path: StrPath | None) -> Program | None:
    return None if path is None else as_program(Program(path, seconds=_HELPER_SECONDS))


@contextmanager
def _open_hunt(
    setup: Setup, budget: Budget, context: RunContext, cluster: str | None, jobs: int | None
) -> Iterator[Hunt]:
    context.progress("Compiling", 0, None)
    if not cluster:
        yield setup.hunt(budget, context)
        return
    from mazejudge.cluster.stressing import ClusterHunt
    from mazejudge.cluster.workers import open_cluster

    with open_cluster(cluster, context.is_sandboxed, jobs) as workers:
        yield ClusterHunt(workers, setup, budget, context)


def _hunted(hunt: Hunt, slow: bool, result: StressResult, save: StrPath | None) -> StressResult:
    try:
        if slow:
            hunt.for_slowness()
        else:
            hunt.for_failure(hunt.context.threads)
    except KeyboardInterrupt:
        raise StressInterrupted(replace(_summary(hunt, result, save), interrupted=True)) from None
    return _summary(hunt, result, save)


def _summary(hunt: Hunt, result: StressResult, save: StrPath | None) -> StressResult:
    tally, notes, (slowest, largest) = hunt.tally, [*result.notes, *hunt.notes], hunt.extremes
    if tally.too_large:
        notes.append(f"{tally.too_large} inputs were too much for --against, and were left out")
    example = hunt.finding.example if hunt.finding else slowest and slowest.drawn.example
    saved = None
    if save is not None and example:
        # Named by content, so that no earlier file is overwritten.
        saved = Path(save) / f"stress-{content_key(example.text, example.answer)[:8]}.in"
        write_atomically(saved.with_suffix(".ans"), example.answer)
        write_atomically(saved, example.text)
    return replace(
        result,
        cases_run=len(tally.seen),
        search_seconds=round(hunt.search_seconds, 3),
        failure=hunt.finding.failure() if hunt.finding else None,
        families=dict(tally.families.most_common()),
        mutated_cases=tally.mutated,
        largest_input_bytes=tally.largest_bytes,
        warm=tally.warm,
        slowest=slowest.measurement if slowest else None,
        largest_memory=largest.measurement if largest else None,
        growth=tuple(hunt.growth),
        saved=saved,
        workers=tuple(sorted(hunt.workers)),
        notes=tuple(notes),
    )
