"""Runs many small questions side by side, each only if the results store cannot answer it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from mazejudge.base.errors import JudgeError
from mazejudge.base.hashing import content_key
from mazejudge.judging.records import JUDGING_VERSION
from mazejudge.judging.schedule import run_threads
from mazejudge.running.context import RunContext
from mazejudge.running.pool import BrokenProgram


@dataclass
class Probe:
    label: str
    key: tuple[str | bytes | None, ...]
    """All that the answer depends on. With a None in it, nothing is reused."""
    ask: Callable[[], str | None]
    fault: str | None = None
    """What `ask` answered."""
    error: str | None = None
    """Why it gave no answer."""
    reused: bool = False


def run_probes(context: RunContext, activity: str, probes: Iterable[Probe]) -> list[Probe]:
    listed, done = list(probes), []

    def run(probe: Probe) -> None:
        parts = [part for part in probe.key if part is not None]
        key = content_key(JUDGING_VERSION, *parts) if len(parts) == len(probe.key) else None
        try:
            probe.fault, probe.reused = context.store.remember("probes", key, probe.ask)
        except BrokenProgram:
            raise
        except JudgeError as error:
            probe.error = str(error)
        done.append(probe)

    run_threads(
        [partial(run, probe) for probe in listed],
        context.threads,
        context.interrupt,
        lambda: context.progress(activity, len(done), len(listed)),
    )
    return listed


def counts(probes: list[Probe]) -> tuple[int, int]:
    """How many ran, and how many were reused."""
    reused = sum(probe.reused for probe in probes)
    return len(probes) - reused, reused
