"""Spreads pure-Python work over forked processes.

Forking lets the work be any closure: a `Problem` need not be picklable. Unlike a
`ProcessPoolExecutor`'s, these workers end as soon as their parent does, even by `kill -9`.
"""

import os
import signal
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from multiprocessing.connection import Connection, Pipe, wait
from typing import NoReturn, TypeVar

from mazejudge.errors import JudgeError, MazejudgeError, UsageError

Task = TypeVar("Task")
Result = TypeVar("Result")


def core_count() -> int:
    """The cores that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def timing_workers(jobs: int | None) -> int:
    """How many programs to time at once: more than the cores would distort each other."""
    if jobs is not None and jobs < 1:
        raise UsageError(f"-j must be at least 1, not {jobs}")
    return min(jobs or core_count(), core_count())


def ordered_map(
    start: Callable[[], AbstractContextManager[Callable[[Task], Result]]],
    tasks: Iterable[Task],
    jobs: int,
) -> Generator[Result, None, None]:
    """Yield each task's result, in the tasks' order. Close the generator to stop early.

    Each worker enters `start()` once, and gets from it the function that it applies to tasks.
    """
    if jobs <= 1:
        with start() as work:
            yield from map(work, tasks)
        return
    numbered = enumerate(tasks)
    finished: dict[int, Result | MazejudgeError] = {}
    running: dict[Connection, int] = {}
    due = 0
    with _workers(start, jobs) as pipes:
        while True:
            for pipe in pipes:
                if pipe not in running and (item := next(numbered, None)):
                    running[pipe] = item[0]
                    with suppress(OSError):  # A dead worker is reported on receiving.
                        pipe.send(item[1])
            while due in finished:
                if isinstance(result := finished.pop(due), MazejudgeError):
                    raise result
                yield result
                due += 1
            if not running:
                return
            ready = wait(running)
            for pipe in [pipe for pipe in running if pipe in ready]:
                try:
                    finished[running.pop(pipe)] = pipe.recv()
                except (EOFError, OSError):
                    raise JudgeError("a worker process ended unexpectedly") from None


@contextmanager
def _workers(
    start: Callable[[], AbstractContextManager[Callable[[Task], Result]]], jobs: int
) -> Iterator[list[Connection]]:
    pipes: list[Connection] = []
    pids: list[int] = []
    lifeline, held_by_parent = Pipe(duplex=False)
    try:
        for _ in range(jobs):
            ours, theirs = Pipe()
            pipes.append(ours)
            if (pid := os.fork()) == 0:
                for pipe in (*pipes, held_by_parent):
                    pipe.close()
                _serve(start, theirs, lifeline)
            pids.append(pid)
            theirs.close()
        yield pipes
    finally:
        for pid, pipe in zip(pids, pipes, strict=False):
            os.kill(pid, signal.SIGTERM)
            pipe.close()
        for pid in pids:
            os.waitpid(pid, 0)
        lifeline.close()
        held_by_parent.close()


def _serve(
    start: Callable[[], AbstractContextManager[Callable[[Task], Result]]],
    pipe: Connection,
    lifeline: Connection,
) -> NoReturn:
    def stop(*_: object) -> NoReturn:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        raise SystemExit  # Unwinds, so that `start()` cleans up.

    def follow_parent() -> None:
        wait([lifeline])
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)

    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, stop)
        threading.Thread(target=follow_parent, daemon=True).start()
        with start() as work:
            while True:
                pipe.send(work(pipe.recv()))
    except Exception as error:
        failure = error if isinstance(error, MazejudgeError) else JudgeError(f"worker: {error!r}")
        with suppress(OSError):
            pipe.send(failure)
    finally:
        os._exit(0)
