"""The flags that take the place of a problem's own way of checking."""

from dataclasses import dataclass, replace
from functools import cached_property

from mazejudge.base.errors import UsageError, unknown_name
from mazejudge.base.files import StrPath
from mazejudge.checking.rules import Rules
from mazejudge.model.comparison import Comparison
from mazejudge.model.program import Program, bundle_of, reread

COMPARISONS = {
    "tokens": Comparison(),
    "ignore-case": Comparison(case_sensitive=False),
    "exact": Comparison(exact=True),
}


@dataclass(frozen=True, kw_only=True)
class RuleOptions:
    compare: str | None = None
    float_tolerance: float | None = None
    checker: StrPath | Program | None = None
    checker_protocol: str | None = None
    interactor: StrPath | Program | None = None

    def __post_init__(self) -> None:
        if self.compare is not None and self.compare not in COMPARISONS:
            raise unknown_name("comparison", self.compare, list(COMPARISONS))
        if (self.checker or self.interactor) and self._compares:
            raise UsageError("--compare and --float-tolerance do not go with a program that judges")
        if self.checker_protocol and not self.checker:
            raise UsageError("--checker-protocol goes with --checker")
        if isinstance(self.interactor, Program) and self.interactor.protocol == "cms":
            raise UsageError("the cms protocol is for checkers alone")
        if (tolerance := self.float_tolerance) and tolerance >= 1:
            raise UsageError(
                f"--float-tolerance must be below 1, not {tolerance:g}, which would accept 0 for "
                "any number. A millionth is written 1e-6"
            )

    def apply(self, rules: Rules) -> Rules:
        if self._interactor:
            checkers = (self._checker,) if self._checker else ()
            return replace(rules, passes=1, interactor=self._interactor, checkers=checkers)
        if self._is_unused(rules) or not (self._checker or self._compares):
            return rules
        return replace(rules, checkers=(self._checker or self._comparison(rules),))

    def notes(self, rules: Rules) -> list[str]:
        """What is given and not used under these rules, and what is unlikely to be meant."""
        given = {"--compare": self.compare, "--float-tolerance": self.float_tolerance}
        flags = [
            flag
            for flag, value in (given | {"--checker": self.checker}).items()
            if value is not None
        ]
        cause = "this problem's own program alone judges the conversation or the passes"
        notes = [f"{flag} is not used: {cause}" for flag in flags if self._is_unused(rules)]
        for each in self.apply(rules).checkers:
            if isinstance(each, Comparison) and (each.relative_tolerance or 0) >= 1:
                notes.append(
                    f"the problem's relative tolerance of {each.relative_tolerance:g} accepts 0 "
                    "for any number"
                )
        return notes

    @property
    def _compares(self) -> bool:
        return self.compare is not None or self.float_tolerance is not None

    @cached_property
    def _checker(self) -> Program | None:
        return as_program(self.checker, self.checker_protocol) if self.checker else None

    @cached_property
    def _interactor(self) -> Program | None:
        return as_program(self.interactor) if self.interactor else None

    def _is_unused(self, rules: Rules) -> bool:
        """There is no output to compare. Only testlib's interactor leaves one for a checker."""
        if self.interactor or not rules.interactor:
            return not self.interactor and rules.passes > 1
        return rules.interactor.protocol == "kattis" or (self._compares and not rules.checkers)

    def _comparison(self, rules: Rules) -> Comparison:
        """A tolerance by itself changes nothing else in how the problem compares."""
        own, tolerance = next(iter(rules.checkers), None), self.float_tolerance
        if self.compare or not isinstance(own, Comparison) or own.exact:
            own = COMPARISONS[self.compare or "tokens"]
        return replace(own, absolute_tolerance=tolerance, relative_tolerance=tolerance)


def as_program(given: StrPath | Program, protocol: str | None = None) -> Program:
    """It is read now, so that a wrong path is reported before any work."""
    program = (
        given if isinstance(given, Program) else Program(given, protocol=protocol or "testlib")
    )
    if protocol not in (None, program.protocol):
        raise UsageError(f"{program.path} is a {program.protocol} program, not a {protocol} one")
    reread(program)
    bundle_of(program)
    return program
