"""Checks that generators make the same bytes every time."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from mazejudge.cache import content_key
from mazejudge.errors import JudgeError
from mazejudge.files import read_bytes, some
from mazejudge.judging.engine import Engine
from mazejudge.judging.records import file_hash
from mazejudge.judging.suite import Suite
from mazejudge.problem import Family, Problem
from mazejudge.programs.program import Program
from mazejudge.programs.protocols import output_of
from mazejudge.programs.scope import is_sandboxed
from mazejudge.registry import is_installed, problem_file, problem_key
from mazejudge.testsets.drawing import draw_example
from mazejudge.testsets.generation import generate
from mazejudge.testsets.manifest import load_manifest
from mazejudge.verifying.probing import Probe, counts, run_probes
from mazejudge.verifying.results import Check

_TRIED_SIZE_ABOVE_LEAST = 20


def determinism(suite: Suite, engine: Engine) -> Check:
    problem, package = suite.problem, suite.package
    probes: list[Probe] = []
    key: tuple[str | None, ...]
    if package:
        for test, case in zip(package.tests, suite.cases, strict=True):
            if test.generator:
                key = ("generate", test.generator._key(), file_hash(case.input_path))
                probes.append(
                    Probe(test.name, key, partial(_remade, test.generator, case.input_path))
                )
    elif problem:
        for family in problem.families:
            key = ("draw", problem_key(problem), family.name)
            probes.append(
                Probe(f"family {family.name}", key, partial(_drawn_twice, problem, family))
            )
    if not probes:
        return Check(name="generators", summary="there are none to run", skipped=True)
    run_probes(engine, "Generating again", probes)
    if problem and not package:
        hashes = {case.name: case.hashes for case in suite.cases}
        whole = Probe("the standard set", (), partial(_set_difference, problem, hashes, engine))
        files = problem_key(problem)
        whole.fault, whole.reused = engine.store.remember(
            "sets", files and content_key(files, repr(hashes)), whole.ask
        )
        probes.append(whole)
    failures = [
        f"{each.label}: {each.fault or each.error}" for each in probes if each.fault or each.error
    ]
    ran, reused = counts(probes)
    summary = "some do not repeat themselves" if failures else "they make the same inputs again"
    return Check(name="generators", summary=summary, failures=failures, ran=ran, reused=reused)


def _remade(generator: Program, path: str) -> str | None:
    made = output_of(generator, generator.arguments, b"").replace(b"\r\n", b"\n")
    call = " ".join([generator.name, *generator.arguments])
    return None if made == read_bytes(path) else f"`{call}` now makes another input"


def _drawn_twice(problem: Problem[Any], family: Family[Any]) -> str | None:
    for size in {family.min_size, min(family.max_size, family.min_size + _TRIED_SIZE_ABOVE_LEAST)}:
        first, second = (draw_example(problem, family, Random(1), size) for _ in range(2))
        if first.text != second.text:
            return f"one seed makes two inputs at size {size}: take all randomness from `rng`"
    return None


def _set_difference(problem: Problem[Any], hashes: dict[str, Any], engine: Engine) -> str | None:
    """In a new interpreter if possible, where sets of strings have another order."""
    name = problem_file(problem) or (problem.name if is_installed(problem) else None)
    engine.progress("Generating again", 0, None)
    with tempfile.TemporaryDirectory(prefix="mazejudge-") as folder:
        if name is None:
            generate(problem, folder, jobs=engine.threads)
        else:
            flags = [
                "-o",
                folder,
                "-j",
                str(engine.threads),
                *["--no-sandbox"] * (not is_sandboxed()),
            ]
            again = subprocess.run(
                [sys.executable, "-P", "-m", "mazejudge", "gen", name, *flags],
                env=os.environ | {"PYTHONHASHSEED": "random"},
                capture_output=True,
                errors="replace",
            )
            if again.returncode:
                raise JudgeError(
                    f"the standard set cannot be made a second time: {again.stderr.strip()}"
                )
        manifest = load_manifest(Path(folder))
    entries = manifest.entries if manifest else ()
    changed = [e.name for e in entries if (e.input_sha256, e.answer_sha256) != hashes.get(e.name)]
    return f"a second run changes {', '.join(some(changed))}" if changed else None
