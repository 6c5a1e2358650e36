"""The compile step of Python: a file that does not parse is CE, not RE."""

import sys

with open(sys.argv[1], "rb") as source:
    try:
        compile(source.read(), sys.argv[1], "exec")
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
