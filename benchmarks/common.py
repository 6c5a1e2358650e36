"""What the benchmarks share. Each prints ratios measured side by side in one run."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
BIN = Path(sys.executable).parent
MAZEJUDGE = str(BIN / "mazejudge")


@contextmanager
def workspace() -> Iterator[Path]:
    """An empty current folder, with a cache of its own."""
    with tempfile.TemporaryDirectory(prefix="mazejudge-bench-") as folder, chdir(folder):
        os.environ["MAZEJUDGE_CACHE_DIR"] = os.path.join(folder, "cache")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        yield Path(folder)


def run(*command: str | Path, stdin: Path | None = None) -> bytes:
    with open(stdin or os.devnull, "rb") as source:
        return subprocess.run(command, stdin=source, capture_output=True, check=True).stdout


def timed(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def medians(actions: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """Median seconds of each action. They take turns, so that drift in the machine hits all."""
    for action in actions.values():
        action()
    times = [[timed(action) for action in actions.values()] for _ in range(rounds)]
    return dict(zip(actions, map(statistics.median, zip(*times, strict=True)), strict=True))


def report(what: str, figure: float, digits: int = 2) -> None:
    print(f"  {what:62} {figure:6.{digits}f}", flush=True)


def find_oj(folder: Path) -> str:
    """The path of `oj`, with its check for updates answered from a fresh cache file."""
    oj = shutil.which("oj", path=f"{BIN}{os.pathsep}{os.environ['PATH']}")
    if oj is None:
        sys.exit("oj is missing: pip install '.[bench]'")
    cache = folder / "xdg" / "online-judge-tools"
    cache.mkdir(parents=True)
    entry = f'{{"time": {int(time.time())}, "version": "0"}}'
    (cache / "pypi.json").write_text(
        f'{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}'
    )
    os.environ["XDG_CACHE_HOME"] = str(cache.parent)
    return oj
