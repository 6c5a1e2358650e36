"""Forks a ready interpreter once per case. running/warm.py describes the protocol.

Any Python 3 runs this. Arguments: the solution, then modules to import ahead of it.
"""

import atexit
import gc
import os
import sys

CHANNEL = 3


def flush_output() -> None:
    if not sys.stdout.closed:
        sys.stdout.flush()


def run_solution() -> None:
    """Run it as the main module, and then do what the interpreter does on its way out."""
    os.close(CHANNEL)
    try:
        exec(code, vars(main))
    except SystemExit as ending:
        if ending.code not in (None, 0):
            return
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_output()
    vars(main).clear()  # Closes, and so flushes, the files that it left open.
    flush_output()
    os._exit(0)


def serve() -> None:
    reply = 0
    while os.write(CHANNEL, reply.to_bytes(8, sys.byteorder, signed=True)) and os.read(CHANNEL, 1):
        child = os.fork()
        if child == 0:
            try:
                run_solution()
            finally:
                os._exit(1)
        _, status, usage = os.wait4(child, 0)
        reply = -1 if status else usage.ru_maxrss


path, modules = sys.argv[1], sys.argv[2:]
sys.argv, sys.path[0] = [path], os.path.dirname(path)
with open(path, "rb") as source:
    code = compile(source.read(), path, "exec")
for name in modules:
    __import__(name)
driver = sys.modules["__main__"]  # Keeps this module alive.
main = sys.modules["__main__"] = type(sys)("__main__")
vars(main).update(__file__=path, __builtins__=sys.modules["builtins"])
if hasattr(gc, "freeze"):
    gc.freeze()  # A collection in a child would otherwise copy every page of ours.
serve()
