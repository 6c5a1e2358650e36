"""`verify`: checks a whole problem."""

from mazejudge.base.progress import Progress, silent
from mazejudge.judging.engine import Engine
from mazejudge.loading.loader import ProblemName, load
from mazejudge.running.context import RunContext
from mazejudge.running.limits import LimitOptions
from mazejudge.verifying.checks import run_checks
from mazejudge.verifying.results import Verification


def verify(
    problem: ProblemName,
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
    with RunContext(sandbox=sandbox, jobs=jobs, cache=cache, progress=progress) as context:
        return run_checks(load(problem, context), Engine(context), options, run_all)
