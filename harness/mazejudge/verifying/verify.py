"""`verify`: the whole job, from a problem to its checks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from mazejudge.catalogue import strays
from mazejudge.errors import JudgeError
from mazejudge.files import StrPath, some
from mazejudge.judging.engine import Engine, open_engine
from mazejudge.judging.suite import Suite, load_suite
from mazejudge.problem import Problem
from mazejudge.programs.desks import BrokenProgram
from mazejudge.progress import Progress, silent
from mazejudge.registry import problem_or_folder
from mazejudge.running.limits import LimitOptions
from mazejudge.testsets.drawing import MadeInvalid
from mazejudge.testsets.folder import MENDED
from mazejudge.verdict import Verdict
from mazejudge.verifying.generators import determinism
from mazejudge.verifying.inputs import Inputs
from mazejudge.verifying.outputs import Outputs
from mazejudge.verifying.results import FAILED, Check, SolutionCheck, Verification
from mazejudge.verifying.solutions import run_solutions
from mazejudge.verifying.timing import margins


def verify(
    problem: StrPath | Problem[Any],
    *,
    run_all: bool = False,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    time_scale: float = 1,
    sandbox: bool = True,
    cache: bool = True,
    progress: Progress = silent,
) -> Verification:
    """Check a problem's inputs, answers, generators, validator, checker, solutions and time limit.

    A solution stops once its expected verdict is settled, or at a time-out, unless `run_all`.
    """
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    named = problem_or_folder(problem)
    result = Verification(problem=named.name, checks=(), sandbox=sandbox, time_scale=time_scale)
    with open_engine(sandbox=sandbox, jobs=jobs, cache=cache, progress=progress) as engine:
        try:
            suite = load_suite(named, None, engine.threads, progress)
        except JudgeError as error:
            check = Check(name="inputs", summary="the set cannot be made", failures=[str(error)])
            return replace(result, checks=(check,), is_broken=not isinstance(error, MadeInvalid))
        engine.hide(suite.hidden)
        checks, is_broken = _data_checks(suite, engine)
        suite, outcomes, skipped = run_solutions(suite, engine, options, run_all)
    solutions = sorted([*(each.check for each in outcomes), *skipped], key=lambda each: each.path)
    room = margins(suite, outcomes, time_scale)
    return replace(
        result,
        problem=suite.name,
        checks=(*checks, _solutions_check(suite, solutions), room.check),
        solutions=tuple(solutions),
        time_limit_seconds=time_limit
        or (suite.problem.time_limit_seconds if suite.problem else None),
        suggested_time_limit_seconds=room.suggested_seconds,
        slowest_accepted=room.slowest_accepted,
        fastest_too_slow=room.fastest_too_slow,
        is_broken=is_broken or any(each.verdict is Verdict.JE for each in solutions),
        notes=(*(note for note in suite.notes if not note.startswith(MENDED)), *engine.notes),
    )


def _data_checks(suite: Suite, engine: Engine) -> tuple[list[Check], bool]:
    """The checks, and whether one of the problem's programs does not compile."""
    inputs, outputs = Inputs(suite, engine), Outputs(suite, engine)
    steps: dict[str, Callable[[], Check]] = {
        "inputs": inputs.validity,
        "duplicates": inputs.duplicates,
        "answers": outputs.answers,
        "generators": partial(determinism, suite, engine),
        "validator": inputs.strictness,
        "checker": outputs.strictness,
    }
    checks, broken = [], set()
    for name, step in steps.items():
        try:
            checks.append(step())
        except BrokenProgram as error:
            is_new = str(error) not in broken
            broken.add(str(error))
            cause = str(error) if is_new else str(error).partition(":\n")[0]
            checks.append(Check(name=name, summary="not checked", failures=[cause]))
    return checks, bool(broken)


def _solutions_check(suite: Suite, solutions: list[SolutionCheck]) -> Check:
    if suite.problem is None:
        return Check(name="solutions", summary="a plain folder has none", skipped=True)
    run = [each for each in solutions if each.verdict]
    failures = [f"{each.path}: {each.message}" for each in run if each.status == FAILED]
    summary = f"{len(run) - len(failures)} of {len(run)} earn their expected verdict"
    warnings = []
    if left_out := [each.path for each in solutions if not each.verdict]:
        warnings.append(f"{len(left_out)} cannot be run here: {', '.join(some(left_out))}")
    if stray := strays(suite.problem):
        warnings.append(f"in no folder that names a verdict: {', '.join(some(stray))}")
    if not any(each.expected == [Verdict.AC] for each in run):
        is_required = suite.package and not left_out
        (failures if is_required else warnings).append("no accepted solution was run")
    ran, reused = sum(each.ran for each in run), sum(each.reused for each in run)
    return Check(
        name="solutions",
        summary=summary,
        failures=failures,
        warnings=warnings,
        ran=ran,
        reused=reused,
    )
