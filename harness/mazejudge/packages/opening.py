"""Tells what kind of problem a folder or a zip holds."""

from pathlib import Path
from typing import Any

from mazejudge.errors import UsageError
from mazejudge.files import is_zip, read_bytes
from mazejudge.problem import Problem

PROBLEM_FILE = "problem.py"
_KATTIS_FILES = ("problem.yaml", "domjudge-problem.ini")
_POLYGON_FILE = "problem.xml"


def open_path(path: Path) -> Problem[Any] | Path:
    """The problem, or the same path if it is a plain folder or zip of tests."""
    folder, name = path, path.resolve().name
    if is_zip(path):
        from mazejudge.archives import unpacked

        folder, name = unpacked(path)[0], path.stem
    elif path.name in (PROBLEM_FILE, _POLYGON_FILE, *_KATTIS_FILES):
        return open_path(path.parent)
    elif not path.is_dir():
        raise UsageError(f"{path} is no problem: expected a problem's name, a folder or a zip")
    is_kattis = any((folder / each).exists() for each in _KATTIS_FILES)
    needs_config = any(folder.glob("output_validator*/")) or (folder / "problem.yml").exists()
    if not is_kattis and needs_config and (folder / "data/secret").is_dir():
        raise UsageError(
            f"{path} looks like a Kattis package, but has no problem.yaml: add it, or name the "
            "data folder to judge on its tests alone"
        )
    if is_kattis or (folder / _POLYGON_FILE).exists():
        from mazejudge.archives import check_links
        from mazejudge.packages.kattis import read_kattis
        from mazejudge.packages.polygon import read_polygon

        check_links(folder)
        try:
            return (read_kattis if is_kattis else read_polygon)(folder, name).as_problem()
        except UsageError as error:  # The user knows the zip, not its copy in the cache.
            raise (
                error if folder is path else UsageError(str(error).replace(str(folder), str(path)))
            ) from None
    # A solution may be named problem.py too, and must not be run outside the sandbox.
    file = folder / PROBLEM_FILE
    if not (file.is_file() and b"mazejudge" in read_bytes(file)):
        return path
    if folder is not path:
        raise UsageError(
            f"{path} holds a {PROBLEM_FILE}, which would run unconfined: if you trust it, unpack "
            "the zip and name the folder"
        )
    from mazejudge.packages.own_folder import load_own_folder

    return load_own_folder(file)
