"""Reads a Kattis (ICPC) package, legacy or 2025-09, with DOMjudge's extras."""

from functools import partial
from pathlib import Path

from mazejudge.base.files import some
from mazejudge.loading.admission import Admission
from mazejudge.loading.kattis.about import kattis_about
from mazejudge.loading.kattis.config import Config, our_language, read_config
from mazejudge.loading.kattis.data import Data
from mazejudge.loading.kattis.programs import Programs, entries, files_below
from mazejudge.loading.kattis.scoring import legacy_group, new_root
from mazejudge.loading.kattis.solutions import read_solutions
from mazejudge.loading.loaded import LimitPolicy, LoadedProblem
from mazejudge.loading.package import as_package
from mazejudge.model.scoring import Group

_UNSETTLED_SECONDS = 10


def read_kattis(root: Path, name: str) -> LoadedProblem:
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
    grading = config.settings["grading"] or config.settings["scoring"]
    grading.only(("objective", "show_test_data_groups"))
    statements = [*entries(root / "statement"), *entries(root / "problem_statement")]
    texts = [
        each
        for each in statements
        if each.name.startswith("problem.") and each.suffix in (".tex", ".md")
    ]
    seconds = config.time_limit_seconds
    read = LoadedProblem(
        name=name,
        path=root,
        tests=tuple(data.tests),
        probes=data.probes,
        solutions=tuple(solutions),
        scoring=_scoring(config, data),
        lower_is_better=grading["objective"].choice(("max", "min")) == "min",
        limits=LimitPolicy(
            time_seconds=seconds or _UNSETTLED_SECONDS,
            memory_mib=limits["memory"].whole(2048),
            output_mib=limits["output"].whole(8),
            derives_time=seconds is None,
            has_allowances=False,
            margins=config.margins,
        ),
        admission=_admission(config),
        read_about=partial(kattis_about, root, config.settings, config.constants),
        is_verbatim=True,
        prefers_pypy=True,
        notes=(*config.notes, *programs.notes, *data.notes, *notes),
    )
    statement = min(texts, key=lambda each: ".en." not in each.name, default=None)
    return as_package(read, title=config.title, statement=statement)


def _admission(config: Config) -> Admission:
    languages, folders = config.settings["languages"].words(), entries(config.root / "include")
    return Admission(
        languages=None if languages in ([], ["all"]) else frozenset(map(our_language, languages)),
        code_limit_kib=config.limits["code"].whole(0) or None,
        includes={our_language(each.name): files_below(each) for each in folders},
    )


def _scoring(config: Config, data: Data) -> Group | None:
    if "scoring" not in config.kinds:
        return None
    if data.has_legacy_groups:
        return legacy_group(data.root, checker_scores="score" in config.kinds)
    return new_root(data.root)
