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
_UNKNOWABLE = frozenset(
    {"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect"}
)
_EVENTS = frozenset(
    {"open", "sqlite3.connect", "ctypes.dlopen", "import", *_LISTINGS, *_UNKNOWABLE}
)
_NOT_FILES = ("/proc/", "/sys/", "/dev/")
_STANDARD_LIBRARY = os.path.dirname(os.__file__) + "/"

# An audit hook belongs to the interpreter, and cannot be handed anything.
_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_all_listeners: list[Listener] = []
"""For threads that a problem starts, which do not inherit the variable."""


@contextmanager
def watching_reads(listener: Listener) -> Iterator[None]:
    """`listener` is given the stamp of each file just before it is read."""
    _install_hook()
    token = _listener.set(listener)
    _all_listeners.append(listener)
    try:
        yield
    finally:
        _all_listeners.remove(listener)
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
    if event not in _EVENTS or not _all_listeners:
        return
    frame = sys._getframe(1)  # noqa: SLF001
    if (listeners := _listeners_for(frame)) and (stamps := _stamps_of(event, arguments, frame)):
        for listener in listeners:
            listener(stamps)


def _listeners_for(frame: FrameType) -> list[Listener]:
    """None for our own reads. But `base.files` reads the sources of a `Program` for the problem."""
    modules = _modules_on_stack(frame)
    if (listener := _listener.get()) is None:
        return [] if any(map(_is_ours, modules)) else [*_all_listeners]
    reader = next(modules, "")
    return [] if _is_ours(reader) and reader != "mazejudge.base.files" else [listener]


def _stamps_of(event: str, arguments: tuple[Any, ...], frame: FrameType) -> Mapping[str, str]:
    # An import lists whole folders of the search path, where any new file would count.
    is_import = str(frame.f_globals.get("__name__")).startswith(("importlib", "_frozen", "zipimp"))
    if is_import and event in _LISTINGS:
        return {}
    if event in _UNKNOWABLE:
        return UNKNOWABLE
    given = arguments[event == "import"]  # An import names a file only for a compiled module.
    if given is None and event in _LISTINGS:
        given = "."
    if given is None or isinstance(given, int):
        return {}
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC):
        return {}
    path = os.path.abspath(os.fsdecode(given))
    if is_import and "/__pycache__/" in path:
        with suppress(ValueError):
            path = source_from_cache(path)
    return {path: stamp(path)} if is_lasting_file(path) and "/__pycache__/" not in path else {}


def _modules_on_stack(frame: FrameType | None) -> Iterator[str]:
    """Innermost first, without the standard library."""
    while frame:
        file = frame.f_code.co_filename
        if not file.startswith("<frozen") and is_outside_python(file):
            yield str(frame.f_globals.get("__name__"))
        frame = frame.f_back


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "mazejudge"
