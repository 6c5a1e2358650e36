"""Chooses where a command's programs run."""

from collections.abc import Iterator
from contextlib import contextmanager

from mazejudge.judging.engine import Engine
from mazejudge.running.context import RunContext


@contextmanager
def open_engine(context: RunContext, cluster: str | None, jobs: int | None) -> Iterator[Engine]:
    if not cluster:
        yield Engine(context)
        return
    from mazejudge.cluster.judging import ClusterMachines
    from mazejudge.cluster.workers import open_cluster

    with open_cluster(cluster, context.is_sandboxed, jobs) as workers:
        yield Engine(context, ClusterMachines(workers))
