"""The background process that makes one precompiled header. precompiled.py starts it.

It compiles in the sandbox, under any compile's limits, and the entry appears in one step.
"""

import fcntl
import json
import os
import pickle
import shutil
import sys
import time
from functools import partial
from pathlib import Path

from mazejudge.base.cache import cache_entries, cache_folder, publish, remove_entry, staging_folder
from mazejudge.base.reads import ReadLog
from mazejudge.base.tidying import cache_sizes, most_cache_bytes, using_cache
from mazejudge.running.compiler import write_files
from mazejudge.running.compiling import CompileError, Tools, listed_headers
from mazejudge.running.precompiled import (
    ABOUT_FILE,
    COMPILED_FILE,
    MOST_BYTES,
    STAND_IN,
    Header,
    size_and_time,
)
from mazejudge.running.sandbox import Sandbox

_NICENESS = 5
_MOST_WAIT_SECONDS = 60
_IN_USE_SECONDS = 600


def precompile(header: Header, tools: Tools) -> None:
    """One process at a time, so that a burst of commands cannot fill the machine with them."""
    lock = os.open(cache_folder("headers"), os.O_RDONLY)
    try:
        if _acquired(lock, header) and not header.is_settled() and _made_room():
            with staging_folder("headers") as staging:
                about = _compile(header, tools, staging)
                (staging / ABOUT_FILE).write_text(json.dumps(about))
                for path in (staging, *staging.iterdir()):
                    path.chmod(0o755)
                remove_entry(header.folder)
                publish(staging, header.folder)
    finally:
        os.close(lock)


def _acquired(lock: int, header: Header) -> bool:
    deadline = time.monotonic() + _MOST_WAIT_SECONDS
    while time.monotonic() < deadline and not header.is_settled():
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        except BlockingIOError:
            time.sleep(0.2)
    return False


def _made_room() -> bool:
    """Those that were used longest ago go, unless a compile may be reading them."""
    entries = sorted(cache_entries("headers"), key=os.path.getmtime)
    while cache_sizes()["headers"] + MOST_BYTES > most_cache_bytes() // 2:
        if not entries or os.path.getmtime(entries[0]) > time.time() - _IN_USE_SECONDS:
            return False
        remove_entry(entries.pop(0))
    return True


def _compile(header: Header, tools: Tools, into: Path) -> dict[str, object]:
    files = header.files or {STAND_IN: f"#include <{header.name}>\n".encode()}
    words = [*header.words, "-c", "-x", "c++-header", "{source}", "-o", COMPILED_FILE]
    try:
        with tools.compiled(words, next(iter(files)), partial(write_files, files)) as scratch:
            if (scratch / COMPILED_FILE).stat().st_size > MOST_BYTES:
                return {"stamp": None}
            shutil.copyfile(scratch / COMPILED_FILE, into / COMPILED_FILE)
            read = sorted({os.path.basename(each) for each in listed_headers(scratch)})
    except CompileError:
        return {"stamp": None}
    with (into / COMPILED_FILE).open("rb") as file:
        os.fsync(file.fileno())  # Its size and time must not outlast its contents in a power cut.
    return {"stamp": size_and_time(into / COMPILED_FILE), "read": read}


def _main() -> None:
    with open(int(sys.argv[1]), "rb") as file:
        header, toolchain, layers, log = pickle.load(file)
    os.chdir("/")
    os.nice(_NICENESS)
    with using_cache():
        precompile(header, Tools(Sandbox(layers), toolchain, ReadLog(**log)))


if __name__ == "__main__":
    _main()
