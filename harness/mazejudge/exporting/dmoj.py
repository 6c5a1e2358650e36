"""Writes a problem for DMOJ: `init.yml`, with the tests beside it."""

import math
from typing import Any

from mazejudge.checking.rules import Checker
from mazejudge.exporting.package import ExportedPackage, whole
from mazejudge.exporting.solutions import add_solutions
from mazejudge.exporting.standalone import input_validators
from mazejudge.exporting.statement import statement
from mazejudge.model.comparison import Comparison
from mazejudge.model.program import Program, bundle_of


def write_dmoj(package: ExportedPackage) -> None:
    rules, cases = package.rules, package.loaded.tests
    if rules.passes > 1 or len(rules.checkers) + bool(rules.interactor) > 1:
        package.refuse("more than one pass, checker or interactor")
    for index in range(len(cases)):
        package.add_case(package.number(index), index, ".out")
    files = [
        {"in": f"{package.number(i)}.in", "out": f"{package.number(i)}.out"}
        for i in range(len(cases))
    ]
    tests: list[dict[str, Any]] = [
        file | {"points": int(not case.is_sample)} for file, case in zip(files, cases, strict=True)
    ]
    if batches := package.batches():
        scored = {index for batch in batches for index in batch.cases}
        tests = [file | {"points": 0} for index, file in enumerate(files) if index not in scored]
        tests += [
            {
                "points": whole(batch.points),
                "batched": [dict(files[index]) for index in batch.cases],
            }
            for batch in batches
        ]
    if rules.interactor:
        config = {"unbuffered": True, "interactive": _bridged(package, rules.interactor)}
    else:
        config = {"checker": _checker(package, rules.checkers[0])}
    package.add_yaml("init.yml", config | {"test_cases": tests})
    suffix, text = statement(package, as_latex=False)
    package.files[f"statement{suffix}"] = text
    for name, validator in input_validators(package).items():
        package.add(f"validators/{name}", validator)
    add_solutions(package, "solutions", is_legacy=False)
    seconds, mib = package.limits
    package.notes.append(f"DMOJ keeps limits on its site: enter {seconds:g} s and {mib} MiB there")


def _checker(package: ExportedPackage, checker: Checker) -> Any:
    if not isinstance(checker, Comparison):
        return {"name": "bridged", "args": _bridged(package, checker)}
    if not checker.case_sensitive:
        package.notes.append(
            "DMOJ's checker minds upper and lower case, which this problem does not"
        )
    if not checker.has_tolerance:
        return "identical" if checker.exact or checker.space_sensitive else "standard"
    tolerances = {checker.absolute_tolerance, checker.relative_tolerance} - {None}
    tolerance = tolerances.pop()
    digits = round(-math.log10(tolerance)) if tolerance else 0
    if tolerances or not math.isclose(tolerance or 0, 10**-digits):
        package.refuse("a tolerance that is not one power of ten")
    mode = (
        "relative"
        if checker.absolute_tolerance is None
        else "absolute"
        if checker.relative_tolerance is None
        else "default"
    )
    return {"name": "floats", "args": {"precision": digits, "error_mode": mode}}


def _bridged(package: ExportedPackage, program: Checker) -> dict[str, Any]:
    if not isinstance(program, Program) or program.protocol != "testlib" or program.arguments:
        package.refuse("a checker or interactor that is not a testlib program")
    bundle = bundle_of(program)
    if bundle.language != "cpp" or any("/" in name for name in bundle.files):
        package.refuse("a checker or interactor that is not C++ in one folder")
    package.files.update(bundle.files)
    names = [bundle.main, *sorted(set(bundle.files) - {bundle.main})]
    return {"files": names, "lang": "CPP17", "type": "testlib"}
