"""Starts the launcher and exchanges messages with it. launcher/protocol.c is the other end."""

import os
import socket
import struct
import subprocess
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from mazejudge.base.errors import JudgeError

LAUNCHER = Path(__file__).with_name("mazejudge-launcher")

_LENGTH = struct.Struct("=I")


def encode(fields: Iterable[tuple[str, object]]) -> bytes:
    body = b"".join(os.fsencode(f"{key}={value}\0") for key, value in fields)
    return _LENGTH.pack(len(body)) + body


class Connection:
    """One launcher process. It ends, with all that it started, when this is closed."""

    def __init__(self) -> None:
        self._socket, theirs = socket.socketpair()
        with theirs:
            try:
                # In its own session, Ctrl-C cannot end it before it has cleaned up.
                self._process = subprocess.Popen(
                    [LAUNCHER],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env={},
                    cwd="/",
                    start_new_session=True,
                )
            except OSError as error:
                self._socket.close()
                raise JudgeError(f"cannot start {LAUNCHER}: {error.strerror}") from error
        self._replies = self._socket.makefile("rb")

    @property
    def pid(self) -> int:
        return self._process.pid

    def fileno(self) -> int:
        return self._socket.fileno()

    def send(self, message: bytes, files: Sequence[int] = ()) -> None:
        with suppress(OSError):  # If the launcher has gone, `receive` says why.
            sent = socket.send_fds(self._socket, [message], files) if files else 0
            if sent < len(message):
                self._socket.sendall(message[sent:])

    def receive(self) -> tuple[list[bytes], bytes]:
        """The words of the reply's first line, and the rest of it."""
        try:
            (size,) = _LENGTH.unpack(self._replies.read(_LENGTH.size))
            header, _, body = self._replies.read(size).partition(b"\n")
        except (OSError, struct.error):
            raise JudgeError("the sandbox ended unexpectedly") from None
        if header == b"error":
            raise JudgeError(f"the sandbox failed: {body.decode(errors='replace')}")
        return header.split(), body

    def interrupt(self) -> None:
        """End whatever is running. Any thread may call this."""
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self.interrupt()
        self._process.wait()
        self._replies.close()
        self._socket.close()
