"""Which layers of isolation this machine offers, and whether they are enough."""

from contextlib import closing
from functools import cache

from mazejudge.base.errors import JudgeError
from mazejudge.base.temporary import temporary_folder
from mazejudge.running.connection import Connection, encode

LAYER_BITS = {"namespaces": 1, "landlock": 2, "seccomp": 4, "rlimits": 8}
NO_SANDBOX = frozenset({"rlimits"})


@cache
def missing_layers() -> dict[str, str]:
    """Each layer that does not work here, with the cause. Every layer is really tried."""
    with temporary_folder() as empty, closing(Connection()) as probe:
        probe.send(encode([("probe", empty)]))
        lines = probe.receive()[1].decode(errors="replace").splitlines()
    return {layer: cause for layer, _, cause in (line.partition("=") for line in lines) if cause}


def choose_layers(sandbox: bool) -> frozenset[str]:
    """All the layers that work. Any one of them may be missing, but not two."""
    if not sandbox:
        return NO_SANDBOX
    missing = missing_layers()
    if len(missing) > 1:
        causes = "; ".join(f"{layer}: {cause}" for layer, cause in missing.items())
        raise JudgeError(
            f"programs cannot be isolated here ({causes}); "
            "if you trust them, pass --no-sandbox to run them unconfined"
        )
    return frozenset(LAYER_BITS.keys() - missing.keys())
