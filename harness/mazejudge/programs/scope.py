"""Which sandbox a problem's programs run in. A `Problem` is plain functions, so it cannot say."""

import atexit
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazejudge.programs.desks import Desks
    from mazejudge.running.compiler import Compiler


class _Scope:
    def __init__(self, setting: "Compiler | bool") -> None:
        self.setting = setting
        self.desks: dict[int, Desks] = {}
        """By process id: a forked worker leaves its parent's boxes alone."""

    def close(self) -> None:
        if desks := self.desks.pop(os.getpid(), None):
            desks.close()


_OUTERMOST = _Scope(True)
_current: ContextVar[_Scope] = ContextVar("scope", default=_OUTERMOST)
atexit.register(_OUTERMOST.close)


@contextmanager
def helper_scope(setting: "Compiler | bool") -> Iterator[None]:
    """Run programs with this compiler or, given a flag, with or without a sandbox."""
    token = _current.set(_Scope(setting))
    try:
        yield
    finally:
        close_helpers()
        _current.reset(token)


def close_helpers() -> None:
    _current.get().close()


def is_sandboxed() -> bool:
    setting = _current.get().setting
    return setting if isinstance(setting, bool) else setting.sandbox.isolates


def current_desks() -> "Desks":
    scope = _current.get()
    if os.getpid() not in scope.desks:
        from mazejudge.programs.desks import Desks

        scope.desks.setdefault(os.getpid(), Desks(scope.setting))
    return scope.desks[os.getpid()]
