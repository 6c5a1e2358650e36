"""The compile step of Python: a file that does not parse is CE, not RE."""

import sys

for path in sys.argv[1:]:
    with open(path, "rb") as source:
        try:
            compile(source.read(), path, "exec")
        except (SyntaxError, ValueError) as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            sys.exit(1)
