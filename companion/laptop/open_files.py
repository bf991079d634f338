"""Each connection is an open file, and macOS starts a program with leave to open only 256."""

import sys
from contextlib import suppress

# For each thread's database, the PDF worker's pipes, and so on.
OTHER_FILES = 100
# The socket, and a file that it may be sending or receiving.
FILES_TO_A_CONNECTION = 2
FEWEST_CONNECTIONS = 16
# There Python can wait on only 512 sockets at once, and one more would stop the server.
MOST_ON_WINDOWS = 500


def room_for_connections(wanted: int) -> int:
    """Raise the limit on open files as far as is needed and allowed. Return how many connections then fit."""
    if sys.platform == "win32":
        return min(wanted, MOST_ON_WINDOWS)
    import resource

    needed = wanted * FILES_TO_A_CONNECTION + OTHER_FILES
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= needed:
        return wanted
    raised = needed if ceiling == resource.RLIM_INFINITY else min(needed, ceiling)
    # The kernel may have a lower ceiling than the one it reports.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (raised, ceiling))
        allowed = raised
    return max(FEWEST_CONNECTIONS, (allowed - OTHER_FILES) // FILES_TO_A_CONNECTION)
