"""Prints the interpreter behind a shim, then the paths that it needs. Any Python 3 runs this.

Not `sys.prefix` or `sys.path`: they may be a home folder, or the user's own project.
"""

import os
import site
import sys
import sysconfig

print(sys.executable)
print(os.path.join(sys.prefix, "pyvenv.cfg"))
for name in ("stdlib", "platstdlib", "purelib", "platlib"):
    print(sysconfig.get_path(name))
for folder in site.getsitepackages():
    print(folder)
