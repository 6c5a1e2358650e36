"""Writes a Kattis package, or DOMjudge's variant of the legacy one."""

import math
import os
import uuid
from collections.abc import Container
from typing import Any

from mazejudge.exporting.package import Batch, ExportedPackage, safe_name, whole
from mazejudge.exporting.solutions import add_solutions
from mazejudge.exporting.standalone import input_validators, output_validator
from mazejudge.exporting.statement import statement
from mazejudge.model.comparison import Comparison
from mazejudge.running.limits import MIB

_DEFAULT_OUTPUT_MIB = 8
_ANY = ["AC", "WA", "TLE", "RTE"]


def write_legacy(
    package: ExportedPackage, partial: Container[str] = (), is_scored: bool = True
) -> None:
    rules, batches = package.rules, package.batches() if is_scored else []
    if rules.passes > 1:
        package.refuse("several passes (--format-version 2025-09 has them)")
    config: dict[str, Any] = {
        "name": package.title,
        "uuid": _uuid(package),
        "limits": _limits(package),
    }
    if (flags := _comparison_flags(package)) is None:
        config["validation"] = "custom interactive" if rules.interactor else "custom"
        package.add("output_validators/check", output_validator(package))
    elif flags:
        config["validator_flags"] = " ".join(flags)
    if batches:
        config |= {"type": "scoring", "grading": {"show_test_data_groups": True}}
        total = {"on_reject": "continue", "range": f"0 {sum(each.points for each in batches):g}"}
        package.add_yaml("data/testdata.yaml", total | {"grader_flags": "ignore_sample"})
        package.add_yaml(
            "data/secret/testdata.yaml",
            total | {"grader_flags": "first_error accept_if_any_accepted"},
        )
    for folder, points in _add_data(package, batches).items():
        group = {"on_reject": "break", "accept_score": whole(points), "range": f"0 {points:g}"}
        package.add_yaml(f"{folder}/testdata.yaml", group | {"grader_flags": "min"})
    package.add_yaml("problem.yaml", config)
    _add_texts(package, "problem_statement", as_latex=True)
    add_solutions(package, "submissions", is_legacy=True, partial=partial)


def write_domjudge(package: ExportedPackage) -> None:
    write_legacy(package, is_scored=False)
    name = " ".join(package.title.replace('"', "'").split())
    package.files["domjudge-problem.ini"] = (
        f'name = "{name}"\ntimelimit = {package.limits[0]:g}\n'.encode()
    )
    if package.loaded.scoring:
        package.notes.append("the scores are left out: this is a pass-fail package")


def write_2025(package: ExportedPackage, version: str) -> None:
    rules, batches = package.rules, package.batches()
    if any(each.points != int(each.points) for each in batches):
        package.refuse("points that are not whole numbers")
    kinds = ["scoring" if batches else "pass-fail"]
    kinds += ["interactive"] * bool(rules.interactor) + ["multi-pass"] * (rules.passes > 1)
    limits = _limits(package) | ({"validation_passes": rules.passes} if rules.passes > 1 else {})
    if package.loaded.brings_tests:
        limits["time_limit"] = whole(package.limits[0])
    config = {"problem_format_version": version, "type": kinds, "name": package.title}
    package.add_yaml("problem.yaml", config | {"uuid": _uuid(package), "limits": limits})
    if (flags := _comparison_flags(package)) is None:
        package.add("output_validator", output_validator(package))
    groups: dict[str, dict[str, Any]] = {"data/secret": {}}
    if any(case.is_sample for case in package.loaded.tests):
        groups["data/sample"] = {}
    for folder, points in _add_data(package, batches).items():
        groups[folder] = {} if folder == "data/sample" else {"max_score": int(points)}
        groups["data/secret"] = {"max_score": int(sum(each.points for each in batches))}
    for folder, settings in groups.items():
        if settings := settings | ({"output_validator_args": list(flags)} if flags else {}):
            package.add_yaml(f"{folder}/test_group.yaml", settings)
    _add_texts(package, "statement", as_latex=False)
    add_solutions(package, "submissions", is_legacy=False)
    # Our folders speak only of the first failure, and of limits that have allowances.
    folders = {name.split("/")[1] for name in package.files if name.startswith("submissions/")}
    lenient = sorted(folders - {"accepted", "rejected"})
    if lenient:
        expected = {
            name: {"permitted": list(_ANY), "use_for_time_limit": False} for name in lenient
        }
        package.add_yaml("submissions/submissions.yaml", expected)


def _uuid(package: ExportedPackage) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"mazejudge:{package.loaded.name}:{package.title}"))


def _limits(package: ExportedPackage) -> dict[str, float]:
    longest = max(os.path.getsize(case.answer_path) for case in package.loaded.tests)
    output = math.ceil(2 * longest / MIB)
    return {"memory": package.limits[1]} | (
        {"output": output} if output > _DEFAULT_OUTPUT_MIB else {}
    )


def _comparison_flags(package: ExportedPackage) -> list[str] | None:
    """None if the default validator will not do."""
    rules = package.rules
    if rules.interactor or not isinstance(comparison := rules.checkers[0], Comparison):
        return None
    flags = ["case_sensitive"] * comparison.case_sensitive
    flags += ["space_change_sensitive"] * (comparison.space_sensitive or comparison.exact)
    tolerances = {
        "absolute": comparison.absolute_tolerance,
        "relative": comparison.relative_tolerance,
    }
    for kind, tolerance in tolerances.items():
        flags += [] if tolerance is None else [f"float_{kind}_tolerance", repr(tolerance)]
    return flags


def _add_data(package: ExportedPackage, batches: list[Batch]) -> dict[str, float]:
    """Returns the points of each folder, if there are any."""
    cases = package.loaded.tests
    samples = [index for index, case in enumerate(cases) if case.is_sample]
    taken = {*samples, *(index for batch in batches for index in batch.cases)}
    rest = [index for index in range(len(cases)) if index not in taken]
    folders = {"data/sample": Batch("", 0, samples)}
    if not batches:
        folders["data/secret"] = Batch("", 0, rest or samples)
    for number, batch in enumerate([*batches, Batch("other", 0, rest)] if batches else (), 1):
        folders[f"data/secret/{number:02}-{safe_name(batch.name)}"] = batch
    for folder, batch in folders.items():
        for index in batch.cases:
            about = cases[index].name.rpartition("/")[2].lstrip("0123456789").strip("-_. ")
            stem = package.number(index) + (f"-{safe_name(about)}" if about else "")
            package.add_case(f"{folder}/{stem}", index, ".ans")
    return {name: batch.points for name, batch in folders.items() if batch.cases and batches}


def _add_texts(package: ExportedPackage, folder: str, as_latex: bool) -> None:
    suffix, text = statement(package, as_latex)
    package.files[f"{folder}/problem.en{suffix}"] = text
    for name, files in input_validators(package).items():
        package.add(f"input_validators/{name}", files)
