"""A package's tests, made fit to judge on. What it leaves to be generated goes to the cache."""

from collections.abc import Callable
from pathlib import Path

from mazejudge.cache import cache_folder, content_key
from mazejudge.errors import JudgeError, UsageError
from mazejudge.files import read_bytes, some, write_atomically
from mazejudge.judging.attempt import working_folder
from mazejudge.packages.package import Package, PackageTest
from mazejudge.programs.protocols import desk_of, output_of
from mazejudge.programs.scope import current_desks
from mazejudge.progress import Progress
from mazejudge.running.limits import MIB
from mazejudge.running.streams import content_bytes, left_file
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.folder import MENDED
from mazejudge.testsets.mending import plain_text


def package_cases(package: Package, progress: Progress) -> tuple[list[ReadyCase], list[str]]:
    cases: list[ReadyCase] = []
    mended: list[str] = []
    for done, test in enumerate(package.tests):
        if not (test.input_path and test.answer_path):
            progress("Generating", done, len(package.tests))
        given = str(test.input_path or _generated(test))
        path, input_fault = plain_text(given, mends_line_ends=True)
        answer = str(test.answer_path or _answered(package, test, path))
        answer, answer_fault = plain_text(answer, mends_line_ends=False)
        mended += filter(None, (input_fault, answer_fault))
        cases.append(
            ReadyCase(
                name=test.name,
                input_path=path,
                answer_path=answer,
                family="sample" if test.is_sample else None,
                original_path=None if path is given else given,
                rules=test.rules,
            )
        )
    return cases, [f"{MENDED}: {'; '.join(some(mended))}"] if mended else []


def _generated(test: PackageTest) -> Path:
    generator = test.generator
    assert generator
    return _kept(
        content_key(generator._key()), lambda: output_of(generator, generator.arguments, b"")
    )


def _answered(package: Package, test: PackageTest, given: str) -> Path:
    if (reference := package.reference()) is None:
        raise UsageError(
            f"{package.root}: test {test.name} has no answer, and no solution makes one"
        )

    def answer() -> bytes:
        rules, desks = test.rules, current_desks()
        if rules.is_plain:
            return output_of(reference, (), given)
        with desk_of(reference) as desk:
            built, limits = desk.built, desk.limits
        with (
            built.runner(desks.sandbox, limits) as plain,
            working_folder(plain, rules, given) as runner,
        ):
            if rules.interactor:
                from mazejudge.judging.interaction import transcript

                return transcript(runner, rules.interactor, given)
            with runner.run(b"" if rules.input_file else given) as (run, output):
                if not run.succeeded:
                    raise JudgeError(
                        f"{reference.path} fails on test {test.name}: {desk.failure(run)}"
                    )
                if rules.output_file:
                    return (
                        left_file(runner.box.scratch, rules.output_file, limits.output_mib * MIB)
                        or b""
                    )
                return content_bytes(output)

    return _kept(content_key(reference._key(), test.rules.key or "", read_bytes(given)), answer)


def _kept(key: str, make: Callable[[], bytes]) -> Path:
    path = cache_folder("files") / f"made-{key}"
    if not path.is_file():
        write_atomically(path, make())
    return path
