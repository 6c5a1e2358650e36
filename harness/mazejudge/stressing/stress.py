"""`stress`: the whole job, from paths to a shrunk failure."""

import os
import secrets
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazejudge.cache import content_key
from mazejudge.cores import timing_workers
from mazejudge.errors import UsageError
from mazejudge.files import StrPath, file_errors, write_atomically
from mazejudge.judging.results import Failure
from mazejudge.judging.rules import RuleOptions, as_program, rules_of
from mazejudge.problem import Problem
from mazejudge.programs.bundle import lone_file
from mazejudge.programs.program import Program
from mazejudge.programs.scope import helper_scope
from mazejudge.progress import Progress, silent
from mazejudge.registry import load_problem, private_paths
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.isolation import choose_layers
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import (
    PLAIN_MEMORY_LIMIT_MIB,
    PLAIN_TIME_LIMIT_SECONDS,
    LimitOptions,
    stack_notes,
)
from mazejudge.running.sandbox import Sandbox
from mazejudge.running.sources import load_source
from mazejudge.stressing.hunt import SHRINK_SECONDS, Hunt
from mazejudge.stressing.oracle import HELPER_LIMITS
from mazejudge.stressing.results import StressInterrupted, StressResult
from mazejudge.stressing.setup import Setup
from mazejudge.verdict import Verdict

DEFAULT_SECONDS, DEFAULT_SLOW_SECONDS = 20, 45


def stress(
    problem: StrPath | Problem[Any] | None,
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
    known = _checked_problem(problem, against, generator)
    if any(value is not None and not value > 0 for value in (seconds, cases)):
        raise UsageError("--seconds and --cases must be above 0")
    if seconds is None and cases is None:
        seconds = DEFAULT_SLOW_SECONDS if slow else DEFAULT_SECONDS
    if save is not None:
        with file_errors("create the folder", save):
            os.makedirs(save, exist_ok=True)
    chosen, workers = (
        load_source(solution, load_languages(), language).language,
        timing_workers(jobs),
    )
    if known and known._package and time_limit is None:
        from mazejudge.judging.time_limit import settled

        known = settled(known, sandbox, jobs, cache, progress, cluster)
    checking = RuleOptions(
        compare=compare, float_tolerance=float_tolerance, checker=_helper(checker)
    )
    setup = Setup(
        problem=known,
        rules=checking.apply(rules_of(known)),
        solution=lone_file(Path(solution), chosen),
        generator=_helper(generator),
        against=_helper(against),
        limits=options.for_problem(known, chosen.allowance),
        warm=warm and not slow,
    )
    if checks_input := _helper(validator):
        setup = _validated(setup, checks_input)
    result = StressResult(
        problem=known.name if known else "",
        seed=secrets.randbelow(1_000_000) if seed is None else seed,
        time_limit_seconds=setup.limits.cpu_seconds,
        memory_limit_mib=setup.limits.memory_mib,
        time_scale=time_scale,
        sandbox=sandbox,
        notes=tuple(stack_notes([setup.limits])),
    )
    budget: dict[str, Any] = {
        "problem": setup.problem,
        "seed": result.seed,
        "seconds": seconds,
        "cases": cases,
        "max_size": max_size,
        "shrink_seconds": shrink_seconds,
    }
    progress("Compiling", 0, None)
    with ExitStack() as stack:
        compiler = None
        try:
            if known and known._package:
                known._package.admitted(setup.solution, chosen)
            if cluster:
                from mazejudge.cluster.stressing import ClusterHunt
                from mazejudge.cluster.workers import open_cluster

                machines = stack.enter_context(open_cluster(cluster, sandbox, jobs))
                hunt: Hunt = ClusterHunt(machines, setup, budget, progress)
            else:
                compiler = Compiler(Sandbox(choose_layers(sandbox)))
                compiler.sandbox.hide(private_paths(known) if known else [])
                stack.enter_context(helper_scope(compiler))
                hunt = Hunt(bench=setup.bench(compiler), progress=progress, **budget)
        except CompileError as error:
            failure = Failure(
                verdict=Verdict.CE, message=str(error), input="", expected="", actual=""
            )
            return replace(result, failure=failure)
        try:
            if slow:
                hunt.for_slowness(setup.limits)
            else:
                hunt.for_failure(workers)
        except KeyboardInterrupt:
            raise StressInterrupted(
                replace(_summary(hunt, result, save), interrupted=True)
            ) from None
        if compiler and hunt.finding and hunt.finding.trial.verdict is Verdict.RE:
            compiler.self_test(chosen)
    return _summary(hunt, result, save)


def _checked_problem(
    problem: StrPath | Problem[Any] | None, against: StrPath | None, generator: StrPath | None
) -> Problem[Any] | None:
    if problem is None:
        if against is None or generator is None:
            raise UsageError("name a problem, or give both --against and --gen")
        return None
    known = load_problem(problem)
    if known._package:
        known._package.require_reference()
    if generator is None and not any(family.stress_weight for family in known.families):
        raise UsageError(f"problem {known.name} has no generator families: pass --gen")
    return known


def _helper(path: StrPath | None) -> Program | None:
    return None if path is None else as_program(Program(path, seconds=HELPER_LIMITS.cpu_seconds))


def _validated(setup: Setup, validator: Program) -> Setup:
    """With a validator, the user's three programs are a problem, whose inputs can be shrunk."""
    if setup.problem:
        validators = (*setup.problem.validators, validator)
        return replace(setup, problem=replace(setup.problem, validators=validators))
    assert setup.against
    problem: Problem[str] = Problem(
        name="",
        time_limit_seconds=PLAIN_TIME_LIMIT_SECONDS,
        memory_limit_mib=PLAIN_MEMORY_LIMIT_MIB,
        solve=setup.against,
        validators=(validator,),
    )
    return replace(setup, problem=problem, against=None)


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
