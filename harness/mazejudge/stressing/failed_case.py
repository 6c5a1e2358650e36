"""`judge --shrink`: shrinks the test that a submission failed."""

from mazejudge.base.files import read_bytes
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.bundle import Bundle
from mazejudge.model.results import Failure
from mazejudge.running.context import RunContext
from mazejudge.running.limits import Limits
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.hunt import SHRINK_SECONDS
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.shrinking import shrink
from mazejudge.stressing.subjects import BuiltSolution
from mazejudge.testsets.case import TestCase
from mazejudge.testsets.drawing import checked_example


def shrink_case(
    loaded: LoadedProblem,
    case: TestCase,
    bundle: Bundle,
    limits: Limits,
    context: RunContext,
) -> Failure | None:
    """None if the submission now passes the case."""
    problem = loaded.require_problem()
    text = problem.write(problem.parse(read_bytes(case.input_path)))
    example = checked_example(problem, text, case.name)
    oracle = Oracle(problem, loaded.rules_for(case), context.pool)
    with BuiltSolution.build(context.compiler, bundle, limits, warm=True).open(oracle) as subject:
        if (trial := subject.trial(example).if_failed()) is None:
            return None
        finding = Finding(example, trial, case.family)
        if not finding.confirm(subject):
            return None
        shrink(problem, finding, subject, SHRINK_SECONDS, context.progress)
    return finding.failure()
