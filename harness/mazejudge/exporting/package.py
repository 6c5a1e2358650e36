"""A package in the making, and the parts that all formats draw on."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn

import yaml

from mazejudge.base.errors import UsageError
from mazejudge.checking.rules import Rules
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.bundle import Bundle
from mazejudge.model.program import Program, bundle_of
from mazejudge.model.scoring import Group, Leaf
from mazejudge.running.context import RunContext
from mazejudge.running.languages import Language
from mazejudge.running.sources import prepared

Files = dict[str, bytes | Path]


class Batch(NamedTuple):
    """Points for passing all of some cases."""

    name: str
    points: float
    cases: list[int]


@dataclass
class ExportedPackage:
    loaded: LoadedProblem
    context: RunContext
    format: str
    all_solutions: bool = False
    files: Files = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return (self.loaded.problem and self.loaded.problem.title) or self.loaded.name

    @property
    def limits(self) -> tuple[float, int]:
        return self.loaded.limits.time_seconds, self.loaded.limits.memory_mib

    @property
    def rules(self) -> Rules:
        rules, *others = {self.loaded.rules_for(case) for case in self.loaded.tests}
        if others:
            self.refuse("cases that differ in their checker's arguments")
        if rules.arguments or rules.uses_folder or self.loaded.admission.includes:
            self.refuse("solutions that are given arguments or files")
        return rules

    def prepared(self, program: Program) -> tuple[Bundle, Language]:
        bundle = bundle_of(program)
        language = self.context.language(bundle.language)
        return prepared(bundle, language), language

    def refuse(self, feature: str) -> NoReturn:
        raise UsageError(
            f"{self.loaded.name} has {feature}, which export cannot write for {self.format}"
        )

    def add(self, folder: str, files: Files) -> None:
        self.files |= {f"{folder}/{name}": content for name, content in files.items()}

    def add_yaml(self, name: str, document: object) -> None:
        self.files[name] = yaml.safe_dump(document, sort_keys=False, allow_unicode=True).encode()

    def add_case(self, stem: str, index: int, answer_suffix: str) -> None:
        case = self.loaded.tests[index]
        self.files[f"{stem}.in"] = Path(case.input_path)
        self.files[f"{stem}{answer_suffix}"] = Path(case.answer_path)

    def number(self, index: int) -> str:
        """Zero-padded, so that every judge runs the cases in the same order."""
        return f"{index + 1:0{max(2, len(str(len(self.loaded.tests))))}}"

    def batches(self) -> list[Batch]:
        """The subtasks. One that depends on another gets that one's cases as well."""
        found: dict[str, Batch] = {}
        pending = [self.loaded.scoring] if self.loaded.scoring else []
        while pending:
            group = pending.pop(0)
            leaves = [each for each in group.members if isinstance(each, Leaf)]
            pending[:0] = [each for each in group.members if isinstance(each, Group)]
            if not (leaves and group.counts and group.is_scored and group.max_score != 0):
                continue
            is_whole = group.combine in ("min", "pass-fail") or not group.scores_if_rejected
            if not (is_whole and group.max_score and len(leaves) == len(group.members)):
                self.refuse("scores other than all-or-nothing subtasks")
            needed = [
                index for name in group.requires if name in found for index in found[name].cases
            ]
            cases = sorted({*needed, *(leaf.index for leaf in leaves)})
            found[group.name] = Batch(group.name.rpartition("/")[2], group.max_score, cases)
        return list(found.values())


def safe_name(name: str) -> str:
    """Kattis allows few characters in a file's name."""
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", name).strip("-._")[:80] or "x"


def whole(number: float) -> float:
    return int(number) if number == int(number) else number
