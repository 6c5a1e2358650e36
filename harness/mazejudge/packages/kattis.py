"""Reads a Kattis (ICPC) package, legacy or 2025-09, with DOMjudge's extras."""

from pathlib import Path

from mazejudge.files import some
from mazejudge.judging.scoring import Group
from mazejudge.packages.kattis_config import Config, our_language, read_config
from mazejudge.packages.kattis_data import Data
from mazejudge.packages.kattis_programs import Programs, entries, files_below
from mazejudge.packages.kattis_scoring import legacy_group, new_root
from mazejudge.packages.kattis_solutions import read_solutions
from mazejudge.packages.package import Package


def read_kattis(root: Path, name: str) -> Package:
    config = read_config(root)
    programs, limits = Programs(config), config.limits
    data = Data(config, programs)
    solutions, unexplained = read_solutions(config, [test.name for test in data.tests])
    listed = {
        "answers without an input, left out": data.orphans,
        "submissions that nothing is expected of, left out": unexplained,
        "visualizers are not run": [
            each.name for each in entries(root) if "_visualizer" in each.name
        ],
    }
    notes = [f"{kind}: {'; '.join(some(items))}" for kind, items in listed.items() if items]
    languages = config.settings["languages"].words()
    grading = config.settings["grading"] or config.settings["scoring"]
    grading.only(("objective", "show_test_data_groups"))
    statements = [*entries(root / "statement"), *entries(root / "problem_statement")]
    texts = [
        each
        for each in statements
        if each.name.startswith("problem.") and each.suffix in (".tex", ".md")
    ]
    return Package(
        name=name,
        title=config.title,
        format="kattis",
        root=root,
        tests=tuple(data.tests),
        probes=data.probes,
        solutions=tuple(solutions),
        scoring=_scoring(config, data),
        lower_is_better=grading["objective"].choice(("max", "min")) == "min",
        time_limit_seconds=config.time_limit_seconds,
        memory_limit_mib=limits["memory"].whole(2048),
        output_limit_mib=limits["output"].whole(8),
        code_limit_kib=limits["code"].whole(0) or None,
        timing=config.timing,
        languages=None if languages in ([], ["all"]) else frozenset(map(our_language, languages)),
        includes={our_language(each.name): files_below(each) for each in entries(root / "include")},
        statement=min(texts, key=lambda each: ".en." not in each.name, default=None),
        notes=(*config.notes, *programs.notes, *data.notes, *notes),
    )


def _scoring(config: Config, data: Data) -> Group | None:
    if "scoring" not in config.kinds:
        return None
    if data.has_legacy_groups:
        return legacy_group(data.root, checker_scores="score" in config.kinds)
    return new_root(data.root)
