"""`judge --shrink`: shrinks the test that a submission failed."""

from mazejudge.files import read_bytes
from mazejudge.judging.results import Failure
from mazejudge.judging.suite import Suite
from mazejudge.progress import Progress
from mazejudge.running.compiler import Compiler
from mazejudge.running.limits import Limits
from mazejudge.running.sources import Source
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.hunt import SHRINK_SECONDS
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.shrinking import shrink
from mazejudge.stressing.subjects import Contestant
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.drawing import checked_example


def shrink_case(
    suite: Suite,
    case: ReadyCase,
    compiler: Compiler,
    source: Source,
    limits: Limits,
    progress: Progress,
) -> Failure | None:
    """None if the submission now passes the case."""
    problem = suite.problem
    assert problem
    text = problem.write(problem.parse(read_bytes(case.input_path)))
    example, oracle = (
        checked_example(problem, text, case.name),
        Oracle(problem, suite.rules_for(case)),
    )
    with Contestant.build(compiler, source, limits, warm=True).open(oracle) as subject:
        if (trial := subject.trial(example).if_failed()) is None:
            return None
        finding = Finding(example, trial, case.family)
        if not finding.confirm(subject):
            return None
        shrink(problem, finding, subject, SHRINK_SECONDS, progress)
    return finding.failure()
