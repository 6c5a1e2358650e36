"""What every layer needs: errors, files, text, the cache, the results store and workers."""

import time

IMPORTED_AT_NS = time.time_ns()
"""A module whose file is newer than this may be in memory in an older form."""
