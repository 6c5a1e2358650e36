"""Writes a hardened or minimized set. The audited one is only read."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from mazejudge.auditing.kills import Test
from mazejudge.errors import UsageError
from mazejudge.testsets.manifest import Entry, Manifest, sha256
from mazejudge.testsets.output_folder import move_in, previous_manifest, staged_path, staging_in


def check_output(output: Path, source: Path | None, problem: str, force: bool) -> None:
    """Refuse now what would be refused after minutes of work."""
    if source and output.resolve().is_relative_to(source.resolve()):
        raise UsageError(f"-o {output} lies in the audited set, which is never changed")
    with staging_in(output):
        previous_manifest(output, problem, force)


def name_new_cases(old: Sequence[Test], new: Sequence[Test]) -> dict[str, str]:
    """A final name for each, small before large, that sorts after numbered cases."""
    taken = {test.name for test in old}
    free = (f"hardened-{n:03}" for n in range(1, len(old) + len(new) + 1))
    names = (name for name in free if name not in taken)
    return {test.name: next(names) for test in sorted(new, key=lambda test: len(test.text))}


def write_set(
    output: Path,
    about: Manifest,
    tests: Sequence[Test],
    kills: Mapping[str, tuple[str, ...]],
    force: bool,
) -> None:
    with staging_in(output) as staging:
        entries: dict[str, Entry] = {}
        for test in tests:
            name = test.name.replace("/", "-")
            while name in entries:
                name += "-again"
            staged_path(staging, f"{name}.in").write_bytes(test.text)
            staged_path(staging, f"{name}.ans").write_bytes(test.answer)
            entry = Entry(
                name=name,
                family=test.family or "given",
                standard=True,
                input_sha256=sha256(test.text),
                answer_sha256=sha256(test.answer),
                kills=kills.get(test.name, ()),
            )
            if (known := test.entry) and known.input_sha256 == entry.input_sha256:
                entry = replace(known, name=name, standard=True, answer_sha256=entry.answer_sha256)
            entries[name] = entry
        old = previous_manifest(output, about.problem, force)
        move_in(staging, output, replace(about, entries=tuple(entries.values())), old, force)
