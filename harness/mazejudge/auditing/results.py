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

    def to_json(self) -> dict[str, Any]:
        return {"schema": JSON_SCHEMA, **asdict(self)}
