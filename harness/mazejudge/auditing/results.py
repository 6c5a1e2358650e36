"""What an audit gives back. `to_json` is what `audit --json` prints."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from mazejudge.model.results import JSON_SCHEMA


@dataclass(frozen=True, kw_only=True)
class Survivor:
    """A wrong program that the audited set accepts."""

    file: str
    line: int
    """This and `column` are 0 for an entry of the catalogue."""
    column: int
    change: str
    distinguished: bool
    """A search found an input on which it fails, so the set has a gap."""
    inputs_tried: int
    input: str | None = None
    """That input, unless it is large."""

    @property
    def name(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.change}" if self.line else self.file

    @property
    def untried(self) -> bool:
        """The search ran no input on it, so nothing is known either way."""
        return not self.distinguished and not self.inputs_tried


@dataclass(frozen=True, kw_only=True)
class AuditResult:
    """The figures describe the audited set, before any hardening."""

    problem: str
    seed: int
    tests: int
    mutants: int
    killed: int
    survivors: tuple[Survivor, ...]
    catalogue: int
    catalogue_rejected: int
    catalogue_survivors: tuple[Survivor, ...]
    goals: int
    missed_goals: tuple[str, ...]
    redundant_tests: tuple[str, ...]
    """Each could go without a loss, though not all at once."""
    output: str | None = None
    added: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The new cases in `output`, with what each kills or reaches."""
    dropped: tuple[str, ...] = ()
    gaps: tuple[str, ...] = ()
    """What is known to be missing from the set; from the new one, if it was hardened."""
    time_scale: float = 1
    sandbox: bool = True
    notes: tuple[str, ...] = ()
    mutants_not_compiled: int = 0
    """They are no programs, and are not among `mutants`."""
    catalogue_not_run: tuple[str, ...] = ()
    """Wrong solutions that do not compile, or whose language is missing. Not among `catalogue`."""
    errors: tuple[str, ...] = ()
    """The steps that failed after the measuring. They are among the notes too."""
    interrupted: bool = False

    @property
    def untried(self) -> tuple[str, ...]:
        """The surviving mutants that the search never reached. Any of them may be a gap."""
        return tuple(each.name for each in self.survivors if each.untried)

    @property
    def is_complete(self) -> bool:
        """Only then does the lack of known gaps mean anything."""
        return not (self.untried or self.catalogue_not_run or self.errors or self.interrupted)

    def to_json(self) -> dict[str, Any]:
        document = {"schema": JSON_SCHEMA, **asdict(self)}
        return document | {"untried": self.untried, "complete": self.is_complete}
