"""`audit`: measure a set, search for what it lacks, and write a better one."""

import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazejudge.auditing.kills import Test
from mazejudge.auditing.ledger import Ledger
from mazejudge.auditing.lineup import Lineup
from mazejudge.auditing.results import AuditResult
from mazejudge.auditing.rewriting import check_output, name_new_cases, write_set
from mazejudge.cores import timing_workers
from mazejudge.errors import UsageError
from mazejudge.files import StrPath
from mazejudge.judging.suite import Suite, load_suite
from mazejudge.problem import Problem
from mazejudge.programs.scope import helper_scope
from mazejudge.progress import Progress, silent
from mazejudge.registry import load_problem
from mazejudge.running.compiler import Compiler
from mazejudge.running.isolation import choose_layers
from mazejudge.running.limits import LimitOptions
from mazejudge.running.sandbox import Sandbox
from mazejudge.testsets.manifest import Manifest, load_manifest

DEFAULT_SECONDS, DEFAULT_HARDEN_SECONDS = 15, 60


def audit(
    problem: StrPath | Problem[Any],
    *,
    tests: StrPath | None = None,
    solutions: Iterable[StrPath] = (),
    seconds: float | None = None,
    harden: bool = False,
    minimize: bool = False,
    output: StrPath | None = None,
    force: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    time_scale: float = 1,
    sandbox: bool = True,
    cache: bool = True,
    progress: Progress = silent,
) -> AuditResult:
    """Report what the standard set, or `tests`, fails to catch.

    `solutions` are correct ones, to mutate beside the problem's own. After the measuring, `seconds`
    are spent searching for inputs that kill the survivors. `harden` adds those inputs, and
    `minimize` drops redundant cases, in a copy of the set in `output`.
    """
    problem, workers = load_problem(problem), timing_workers(jobs)
    options = LimitOptions(time_limit=time_limit, memory_limit=memory_limit, time_scale=time_scale)
    if (harden or minimize) != (output is not None):
        raise UsageError("-o DIR goes with --harden or --minimize, and they need it")
    if seconds is None:
        seconds = DEFAULT_HARDEN_SECONDS if harden else DEFAULT_SECONDS
    if not 0 <= seconds < float("inf"):
        raise UsageError(f"--seconds must be 0 or more, not {seconds}")
    if package := problem._package:
        if len({test.rules for test in package.tests}) > 1:
            raise UsageError(
                f"audit needs one set of rules, and the cases of {problem.name} differ in theirs"
            )
        if package.includes:  # Without them every solution fails, which would count as a catch.
            raise UsageError(f"audit cannot build solutions with the include/ of {problem.name}")
        if time_limit is None:
            from mazejudge.judging.time_limit import settled

            problem = settled(problem, sandbox, jobs, cache, progress)
    compiler = Compiler(Sandbox(choose_layers(sandbox)))
    with helper_scope(compiler):
        suite = load_suite(problem, tests, workers, progress)
        compiler.sandbox.hide(suite.hidden)
        folder = Path(tests) if tests is not None else Path(suite.cases[0].input_path).parent
        old, manifest = _load_tests(suite, folder)
        if output is not None:
            check_output(Path(output), folder, problem.name, force)
        lineup = Lineup(problem, old, compiler, options)
        lineup.gather(
            [solutions] if isinstance(solutions, str | os.PathLike) else solutions, progress
        )
        if not lineup.targets and not problem.coverage:
            raise UsageError(
                f"{problem.name} has no solutions to measure a set by: pass --solution"
            )

        ledger = Ledger(problem, compiler, lineup.targets, old, seed, workers, progress)
        ledger.measure(enough=len(old) if minimize else 2)
        ledger.pursue(seconds)
        result = replace(
            ledger.result(),
            time_scale=time_scale,
            sandbox=sandbox,
            notes=(*suite.notes, *lineup.notes),
        )
        if output is None:
            return result
        kept, added, catches = ledger.choose(harden, minimize)
    names = name_new_cases(old, added)
    kills = {
        names[test.name]: tuple(sorted(map(ledger.label, catches[test.name]))) for test in added
    }
    renamed = [replace(test, name=names[test.name]) for test in added]
    about = Manifest(problem=problem.name, seed=manifest.seed if manifest else seed, entries=())
    write_set(Path(output), about, [*kept, *renamed], kills, force)
    closed = {label for labels in kills.values() for label in labels}
    return replace(
        result,
        output=os.fspath(output),
        added=dict(sorted(kills.items())),
        dropped=tuple(test.name for test in old if test not in kept),
        gaps=tuple(gap for gap in result.gaps if gap not in closed),
    )


def _load_tests(suite: Suite, folder: Path) -> tuple[list[Test], Manifest | None]:
    if disputed := [case.name for case in suite.cases if case.disputed_by]:
        raise UsageError(f"the reference disputes the answer of {disputed[0]}: mend the set first")
    manifest = load_manifest(folder)
    entries = {entry.name: entry for entry in manifest.entries} if manifest else {}
    return [Test.load(case, entries.get(case.name)) for case in suite.cases], manifest
