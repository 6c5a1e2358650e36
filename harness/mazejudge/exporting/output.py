"""Puts a finished package in its place, whole or not at all."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from mazejudge.base.errors import UsageError
from mazejudge.base.files import file_errors, read_bytes
from mazejudge.exporting.package import Files

_MARKS_OF_EXPORT = ("problem.yaml", "init.yml", "*1.out")
_SCRIPTS = ("build", "run")


def check_output(output: Path, force: bool, sources: list[Path]) -> None:
    with file_errors("write", output):
        if not os.path.lexists(output) or (output.is_dir() and not any(output.iterdir())):
            return
        if any(source.resolve().is_relative_to(output.resolve()) for source in sources):
            raise UsageError(f"{output} holds the problem itself: choose another place")
        is_export = zipfile.is_zipfile(output) or any(
            any(output.glob(mark)) for mark in _MARKS_OF_EXPORT
        )
    if not is_export:
        raise UsageError(
            f"{output} exists and is no export, so it is not replaced: choose another place"
        )
    if not force:
        raise UsageError(
            f"{output} exists: choose another place, or pass --force to replace all of it"
        )


def write_output(files: Files, output: Path, as_zip: bool) -> None:
    target = output.resolve()
    with file_errors("write", output):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".mazejudge-", dir=target.parent) as staging:
            new = Path(staging, "new")
            (_write_zip if as_zip else _write_folder)(files, new)
            if target.is_dir() and not as_zip and not any(target.iterdir()):
                for entry in new.iterdir():  # The folder stays: a shell may be standing in it.
                    entry.rename(target / entry.name)
                return
            if target.exists():
                target.rename(Path(staging, "old"))
            new.rename(target)


def _write_folder(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, bytes):
            path.write_bytes(content)
        else:
            shutil.copyfile(content, path)
        if path.name in _SCRIPTS:
            path.chmod(0o755)


def _write_zip(files: Files, path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in sorted(files.items()):
            info = zipfile.ZipInfo(name)  # With no date, so that equal problems give equal zips.
            info.external_attr = (0o100755 if Path(name).name in _SCRIPTS else 0o100644) << 16
            data = content if isinstance(content, bytes) else read_bytes(content)
            archive.writestr(info, data, zipfile.ZIP_DEFLATED, compresslevel=3)
