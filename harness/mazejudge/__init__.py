"""Generate test data, judge solutions in a sandbox, and shrink what breaks them.

The public API is what `__all__` lists; docs/api.md describes it. Names are imported on first use,
so that quick commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazejudge.auditing.audit import audit
    from mazejudge.auditing.results import AuditResult
    from mazejudge.comparison import Comparison
    from mazejudge.errors import InvalidInput, JudgeError, MazejudgeError, UsageError
    from mazejudge.exporting.export import export
    from mazejudge.judging.judge import judge
    from mazejudge.judging.results import (
        CaseResult,
        Failure,
        Judgement,
        SubmissionResult,
        SubtaskResult,
    )
    from mazejudge.picture import Frame, Picture, Replay
    from mazejudge.problem import Coverage, Family, Problem, Recipe, Subtask
    from mazejudge.programs.program import Program
    from mazejudge.reader import Reader
    from mazejudge.registry import load_problem
    from mazejudge.reports.writing import write_reports
    from mazejudge.stressing.assertion import assert_solves
    from mazejudge.stressing.results import StressResult
    from mazejudge.stressing.stress import stress
    from mazejudge.testsets.case import Case
    from mazejudge.testsets.generation import generate
    from mazejudge.validation import Validation, validate
    from mazejudge.verdict import Verdict
    from mazejudge.verifying.results import Verification
    from mazejudge.verifying.verify import verify

__all__ = [
    "AuditResult",
    "Case",
    "CaseResult",
    "Comparison",
    "Coverage",
    "Failure",
    "Family",
    "Frame",
    "InvalidInput",
    "JudgeError",
    "Judgement",
    "MazejudgeError",
    "Picture",
    "Problem",
    "Program",
    "Reader",
    "Recipe",
    "Replay",
    "StressResult",
    "SubmissionResult",
    "Subtask",
    "SubtaskResult",
    "UsageError",
    "Validation",
    "Verdict",
    "Verification",
    "assert_solves",
    "audit",
    "export",
    "generate",
    "judge",
    "load_problem",
    "stress",
    "validate",
    "verify",
    "write_reports",
]

_HOMES = {
    "auditing.audit": ("audit",),
    "auditing.results": ("AuditResult",),
    "comparison": ("Comparison",),
    "errors": ("InvalidInput", "JudgeError", "MazejudgeError", "UsageError"),
    "exporting.export": ("export",),
    "judging.judge": ("judge",),
    "judging.results": ("CaseResult", "Failure", "Judgement", "SubmissionResult", "SubtaskResult"),
    "picture": ("Frame", "Picture", "Replay"),
    "problem": ("Coverage", "Family", "Problem", "Recipe", "Subtask"),
    "programs.program": ("Program",),
    "reader": ("Reader",),
    "registry": ("load_problem",),
    "reports.writing": ("write_reports",),
    "stressing.assertion": ("assert_solves",),
    "stressing.results": ("StressResult",),
    "stressing.stress": ("stress",),
    "testsets.case": ("Case",),
    "testsets.generation": ("generate",),
    "validation": ("Validation", "validate"),
    "verdict": ("Verdict",),
    "verifying.results": ("Verification",),
    "verifying.verify": ("verify",),
}

if not TYPE_CHECKING:  # A type checker would otherwise accept any misspelt name.

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"mazejudge.{module}"), name)
        raise AttributeError(f"module 'mazejudge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
