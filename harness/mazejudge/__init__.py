"""Generate test data, judge solutions in a sandbox, and shrink what breaks them.

The public API is what `__all__` lists; docs/api.md describes it. Names are imported on first use,
so that quick commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazejudge.api.assertion import assert_solves
    from mazejudge.api.audit import audit
    from mazejudge.api.export import export
    from mazejudge.api.judge import judge
    from mazejudge.api.problems import generate, load_problem, validate
    from mazejudge.api.reports import write_reports
    from mazejudge.api.stress import stress
    from mazejudge.api.verify import verify
    from mazejudge.auditing.results import AuditResult
    from mazejudge.base.errors import InvalidInput, JudgeError, MazejudgeError, UsageError
    from mazejudge.model.comparison import Comparison
    from mazejudge.model.picture import Frame, Picture, Replay
    from mazejudge.model.problem import Coverage, Family, Problem, Recipe, Subtask
    from mazejudge.model.program import Program
    from mazejudge.model.reader import Reader
    from mazejudge.model.results import (
        CaseResult,
        Failure,
        Judgement,
        SubmissionResult,
        SubtaskResult,
    )
    from mazejudge.model.verdict import Verdict
    from mazejudge.stressing.results import StressResult
    from mazejudge.testsets.manifest import Case
    from mazejudge.testsets.validation import Validation
    from mazejudge.verifying.results import Verification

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
    "api.assertion": ("assert_solves",),
    "api.audit": ("audit",),
    "api.export": ("export",),
    "api.judge": ("judge",),
    "api.problems": ("generate", "load_problem", "validate"),
    "api.reports": ("write_reports",),
    "api.stress": ("stress",),
    "api.verify": ("verify",),
    "auditing.results": ("AuditResult",),
    "base.errors": ("InvalidInput", "JudgeError", "MazejudgeError", "UsageError"),
    "model.comparison": ("Comparison",),
    "model.picture": ("Frame", "Picture", "Replay"),
    "model.problem": ("Coverage", "Family", "Problem", "Recipe", "Subtask"),
    "model.program": ("Program",),
    "model.reader": ("Reader",),
    "model.results": ("CaseResult", "Failure", "Judgement", "SubmissionResult", "SubtaskResult"),
    "model.verdict": ("Verdict",),
    "stressing.results": ("StressResult",),
    "testsets.manifest": ("Case",),
    "testsets.validation": ("Validation",),
    "verifying.results": ("Verification",),
}

if not TYPE_CHECKING:  # A type checker would otherwise accept any misspelt name.

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"mazejudge.{module}"), name)
        raise AttributeError(f"module 'mazejudge' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
