"""Works out the part of the file system that a confined program may see."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache

# Where systems keep compilers, runtimes and their libraries. Not all of /usr: containers keep
# their applications in /usr/src and /usr/local/src.
_SYSTEM = (
    *("/bin", "/sbin", "/lib*", "/usr/bin", "/usr/lib*", "/usr/include", "/usr/share"),
    *("/usr/local/bin", "/usr/local/lib*", "/usr/local/include", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/ld-musl-*", "/etc/localtime"),
    *("/etc/java*", "/etc/crypto-policies", "/etc/python3*", "/etc/pypy3*"),
)
_MAX_LINKS = 40


@cache
def system_paths() -> tuple[str, ...]:
    return tuple(path for pattern in _SYSTEM for path in _matches(pattern))


def _matches(pattern: str) -> list[str]:
    """Like `glob`, for a `*` at the end, but without compiling a regular expression."""
    if not pattern.endswith("*"):
        return [pattern] if os.path.lexists(pattern) else []
    folder, start = os.path.split(pattern[:-1])
    with suppress(OSError):
        return [os.path.join(folder, name) for name in os.listdir(folder) if name.startswith(start)]
    return []


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip("/") + "/")


def view_settings(
    shared: Iterable[str], hidden: Iterable[str], own: Iterable[str]
) -> list[tuple[str, str]]:
    """The launcher's settings for a view of `shared` less `hidden`, plus `own`.

    Mounts and Landlock rules can only allow. So a folder that holds something hidden is replaced by
    its other entries; names in it can still be listed, which Python's imports need.
    """
    links: dict[str, str] = {}
    secrets = {os.path.realpath(path) for path in hidden}
    reads: list[str] = []
    lists: list[str] = []
    for root in _outermost(_resolve(path, links) for path in shared):
        reads += _without(root, secrets, links, lists)
    reads = _outermost([*reads, *(_resolve(path, links) for path in own)])
    settings = [("read", path) for path in reads] + [("list", path) for path in lists]
    for link, target in sorted(links.items()):
        if not any(is_within(link, path) for path in reads):
            settings += [("link", link), ("target", target)]
    return settings


def _resolve(path: str, links: dict[str, str]) -> str:
    """Like `realpath`, and records the links on the way, since the new root needs them too."""
    real, parts, followed = "/", path.split("/")[::-1], 0
    while parts:
        step = os.path.normpath(os.path.join(real, parts.pop()))
        if os.path.islink(step) and followed < _MAX_LINKS:
            target = links[step] = os.readlink(step)
            real = "/" if target.startswith("/") else real
            parts += target.split("/")[::-1]
            followed += 1
        else:
            real = step
    return real


def _outermost(paths: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for path in sorted(set(paths), key=lambda path: path.split("/")):
        if not (kept and is_within(path, kept[-1])):
            kept.append(path)
    return kept


def _without(
    path: str, secrets: set[str], links: dict[str, str], lists: list[str]
) -> Iterator[str]:
    inside = {secret for secret in secrets if is_within(secret, path)}
    if not inside:
        yield path
    elif path not in inside:
        lists.append(path)
        with suppress(OSError), os.scandir(path) as entries:
            for entry in entries:
                if entry.is_symlink():
                    links[entry.path] = os.readlink(entry.path)
                else:
                    yield from _without(entry.path, inside, links, lists)
