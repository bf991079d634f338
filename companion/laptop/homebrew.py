"""python.org's Python for macOS does not look for libraries where Homebrew and MacPorts put them."""

import os
import sys

# Setting the variable replaces the usual folders, so they are named again after those two.
FOLDERS = ("/opt/homebrew/lib", "/opt/local/lib", "~/lib", "/usr/local/lib", "/usr/lib")
_VARIABLE = "DYLD_FALLBACK_LIBRARY_PATH"


def search_its_libraries() -> None:
    """Let this process find Pango. Call it before WeasyPrint is imported: ctypes reads the variable at each search."""
    if sys.platform != "darwin":
        return
    folders = [os.environ.get(_VARIABLE, ""), *map(os.path.expanduser, FOLDERS)]
    if prefix := os.environ.get("HOMEBREW_PREFIX"):
        folders.insert(1, f"{prefix}/lib")
    os.environ[_VARIABLE] = ":".join(filter(None, folders))
