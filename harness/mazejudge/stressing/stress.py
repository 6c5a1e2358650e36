"""`stress`: the whole job, from paths to a shrunk failure."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazejudge.cache import content_key
from mazejudge.cores import timing_workers
from mazejudge.errors import JudgeError, UsageError
from mazejudge.files import StrPath, file_errors, write_atomically
from mazejudge.judging.results import Failure
from mazejudge.judging.suite import PLAIN_MEMORY_LIMIT_MIB, PLAIN_TIME_LIMIT_SECONDS
from mazejudge.problem import Problem
from mazejudge.progress import Progress, silent
from mazejudge.registry import load_problem, private_paths
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.isolation import choose_layers
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import LimitOptions, stack_notes
from mazejudge.running.program import Program
from mazejudge.running.sandbox import Sandbox
from mazejudge.running.sources import load_source
from mazejudge.stressing.hunt import SHRINK_SECONDS, Hunt
from mazejudge.stressing.oracle import Helpers, Oracle
from mazejudge.stressing.results import StressInterrupted, StressResult
from mazejudge.stressing.subjects import Contestant, Subject
from mazejudge.verdict import Verdict

DEFAULT_SECONDS, DEFAULT_SLOW_SECONDS = 20, 45


def stress(
    problem: str | Problem[Any] | None,
    solution: StrPath,
    *,
    seconds: float | None = None,
    cases: int | None = None,
    seed: int | None = None,
    against: StrPath | None = None,
    generator: StrPath | None = None,
    checker: StrPath | None = None,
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
    source, workers = load_source(solution, load_languages(), language), timing_workers(jobs)
    limits = options.limits(
        known.time_limit_seconds if known else PLAIN_TIME_LIMIT_SECONDS,
        known.memory_limit_mib if known else PLAIN_MEMORY_LIMIT_MIB,
        source.language.allowance,
    )
    result = StressResult(
        problem=known.name if known else "",
        seed=secrets.randbelow(1_000_000) if seed is None else seed,
        time_limit_seconds=limits.cpu_seconds,
        memory_limit_mib=limits.memory_mib,
        time_scale=time_scale,
        sandbox=sandbox,
        notes=tuple(stack_notes([limits])),
    )

    progress("Compiling", 0, None)
    compiler = Compiler(Sandbox(choose_layers(sandbox)))
    compiler.sandbox.hide(private_paths(known) if known else [])
    helpers = Helpers(*(_helper(compiler, path) for path in (generator, against, checker)))
    try:
        contestant = Contestant.build(compiler, source, limits, warm and not slow)
    except CompileError as error:
        failure = Failure(verdict=Verdict.CE, message=str(error), input="", expected="", actual="")
        return replace(result, failure=failure)

    @contextmanager
    def bench() -> Iterator[tuple[Oracle, Subject]]:
        with Oracle.open(known, helpers, compiler.sandbox) as oracle:  # noqa: SIM117
            with contestant.open(oracle) as subject:
                yield oracle, subject

    hunt = Hunt(
        problem=known,
        bench=bench,
        seed=result.seed,
        seconds=seconds,
        cases=cases,
        max_size=max_size,
        shrink_seconds=shrink_seconds,
        progress=progress,
    )
    try:
        if slow:
            hunt.for_slowness(limits)
        else:
            hunt.for_failure(workers)
    except KeyboardInterrupt:
        raise StressInterrupted(replace(_summary(hunt, result, save), interrupted=True)) from None
    if hunt.finding and hunt.finding.trial.verdict is Verdict.RE:
        compiler.self_test(source.language)
    return _summary(hunt, result, save)


def _checked_problem(
    problem: str | Problem[Any] | None, against: StrPath | None, generator: StrPath | None
) -> Problem[Any] | None:
    if problem is None:
        if against is None or generator is None:
            raise UsageError("name a problem, or give both --against and --gen")
        return None
    known = load_problem(problem)
    if generator is None and not any(family.stress_weight for family in known.families):
        raise UsageError(f"problem {known.name} has no generator families: pass --gen")
    return known


def _helper(compiler: Compiler, path: StrPath | None) -> tuple[str, Program] | None:
    if path is None:
        return None
    try:
        return os.fspath(path), compiler.build(load_source(path, load_languages()))
    except CompileError as error:
        raise JudgeError(f"{os.fspath(path)} does not compile:\n{error}") from error


def _summary(hunt: Hunt, result: StressResult, save: StrPath | None) -> StressResult:
    tally, notes, search = hunt.tally, list(result.notes), hunt.slow_search
    slowest, largest = (search.slowest, search.largest) if search else (None, None)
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
        notes=tuple(notes),
    )
