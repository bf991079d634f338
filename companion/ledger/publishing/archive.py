"""A site as a ZIP, with the list by which a later publishing knows its own files."""

import json
from collections.abc import Iterable, Mapping
from hashlib import sha256
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.utils import timezone

LIST = ".kneeboard-site.json"
# By a file's name, the digests that it may have. There are two only while a site is being replaced.
Digests = Mapping[str, list[str]]


class File(NamedTuple):
    name: str
    content: bytes


def digest_of(content: bytes) -> str:
    # Git and FTP change line endings, which leaves a file ours.
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def as_list(digests: Digests) -> bytes:
    return json.dumps({"kneeboard": "site", "format": 1, "files": digests}, indent=1, sort_keys=True).encode()


def write_zip(files: Iterable[File], target: IO[bytes]) -> Digests:
    """Pack the files one at a time, and return their digests."""
    digests = {}
    with ZipFile(target, "w") as archive:
        for file in files:
            _add(archive, file)
            digests[file.name] = [digest_of(file.content)]
        _add(archive, File(LIST, as_list(digests)))
    return digests


def _add(archive: ZipFile, file: File) -> None:
    member = ZipInfo(file.name, timezone.localtime().timetuple()[:6])
    # Otherwise it unpacks for its owner alone, and a web server cannot read it.
    member.external_attr = 0o100644 << 16
    archive.writestr(member, file.content, ZIP_DEFLATED)
