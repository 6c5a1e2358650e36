"""The standard set, from the cache when it is there and whole."""

import shutil
from pathlib import Path
from typing import Any

from mazejudge.cache import cache_folder, content_key, publish, staging_folder
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.registry import is_installed, source_paths
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.manifest import FILE_NAME, Manifest, file_sha256, load_manifest


def standard_cases(problem: Problem[Any], jobs: int, progress: Progress) -> list[ReadyCase]:
    # Only an installed problem is determined by its files. Any other may close over anything, so
    # it is generated each time and stored under what came out.
    folder = _entry(problem, _source_key(problem)) if is_installed(problem) else None
    if folder and (cases := _intact_cases(folder)):
        return cases
    from mazejudge.testsets.generation import generate

    with staging_folder("sets") as staging:
        generate(problem, staging, jobs=jobs, progress=progress)
        folder = folder or _entry(problem, content_key((staging / FILE_NAME).read_bytes()))
        if not _intact_cases(folder):
            shutil.rmtree(folder, ignore_errors=True)
        manifest = load_manifest(staging)
        publish(staging, folder)
    assert manifest is not None
    return _ready(manifest, folder)


def _entry(problem: Problem[Any], key: str) -> Path:
    return cache_folder("sets") / f"{problem.name.replace('/', '-')}-{key[:12]}"


def _source_key(problem: Problem[Any]) -> str:
    files = []
    for root in [*source_paths(problem), Path(__file__).parent]:
        files += sorted(root.rglob("*")) if root.is_dir() else [root]
    wanted = [file for file in files if file.is_file() and "__pycache__" not in file.parts]
    return content_key(*(file.read_bytes() for file in wanted))


def _intact_cases(folder: Path) -> list[ReadyCase]:
    """Failure reports give paths in the cache, so someone may well have edited a file there."""
    manifest = load_manifest(folder)
    if manifest is None:
        return []
    for entry in manifest.entries:
        if any(file_sha256(folder / name) != digest for name, digest in entry.files().items()):
            return []
    return _ready(manifest, folder)


def _ready(manifest: Manifest, folder: Path) -> list[ReadyCase]:
    return [
        ReadyCase(
            name=case.name,
            input_path=str(case.input_path),
            answer_path=str(case.answer_path),
            family=case.family,
        )
        for case in (entry.case(folder) for entry in manifest.entries)
    ]
