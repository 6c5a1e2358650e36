"""Sees which files a problem's Python code reads, through the interpreter's audit events."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from importlib.util import source_from_cache
from types import FrameType
from typing import Any

from mazejudge.base.cache import cache_root
from mazejudge.base.reads import UNKNOWABLE, stamp

Listener = Callable[[Mapping[str, str]], None]
_LISTINGS = frozenset({"os.listdir", "os.scandir"})
_UNKNOWABLE = frozenset({"subprocess.Popen", "os.system", "os.posix_spawn", "socket.connect"})
_EVENTS = frozenset({"open", "sqlite3.connect", *_LISTINGS, *_UNKNOWABLE})
_NOT_FILES = ("/proc/", "/sys/", "/dev/")
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + "/"

# An audit hook belongs to the interpreter, and cannot be handed anything.
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def watching_reads(listener: Listener) -> Iterator[None]:
    """`listener` is given the stamp of each file just before it is read."""
    _install_hook()
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def is_lasting_file(path: str) -> bool:
    """Not a device, nor a part of Python or of the cache."""
    return is_outside_python(path) and not path.startswith((*_NOT_FILES, f"{cache_root()}/"))


def is_outside_python(path: str) -> bool:
    return not path.startswith(_STANDARD_LIBRARY) or "-packages/" in path


@cache
def _install_hook() -> None:
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or (listener := _listener.get()) is None:
        return
    token = _listener.set(None)  # The listener opens files too.
    try:
        if stamps := _stamps_of(event, arguments, sys._getframe(1)):  # noqa: SLF001
            listener(stamps)
    finally:
        _listener.reset(token)


def _stamps_of(event: str, arguments: tuple[Any, ...], frame: FrameType) -> Mapping[str, str]:
    # An import lists whole folders of the search path, where any new file would count.
    is_import = str(frame.f_globals.get("__name__")).startswith(("importlib", "_frozen", "zipimp"))
    if _is_our_own(frame) or (is_import and event in _LISTINGS):
        return {}
    if event in _UNKNOWABLE:
        return UNKNOWABLE
    given = "." if arguments[0] is None else arguments[0]
    if isinstance(given, int) or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC)):
        return {}
    path = os.path.abspath(os.fsdecode(given))
    if is_import and "/__pycache__/" in path:
        with suppress(ValueError):
            path = source_from_cache(path)
    return {path: stamp(path)} if is_lasting_file(path) and "/__pycache__/" not in path else {}


def _is_our_own(frame: FrameType | None) -> bool:
    """`base.files` reads for the problem: the sources of a `Program` that it calls."""
    while frame:
        module = str(frame.f_globals.get("__name__"))
        package = module.partition(".")[0]
        if not frame.f_code.co_filename.startswith("<frozen") and is_outside_python(
            frame.f_code.co_filename
        ):
            return package == "mazejudge" and module != "mazejudge.base.files"
        frame = frame.f_back
    return False
