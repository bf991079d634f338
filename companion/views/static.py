"""Addresses for static files."""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage


class VersionedStatic(FileSystemStorage):
    """Puts each file's digest in its address, so that phones may cache it for good and still see an upgrade."""

    def url(self, name: str | None) -> str:
        return f"{settings.STATIC_URL}{name}{_version(name)}"


@cache
def _version(name: str) -> str:
    found = finders.find(name)
    return f"?v={hashlib.sha256(Path(str(found)).read_bytes()).hexdigest()[:10]}" if found else ""
