"""Putting a site into a folder, in place of an earlier one and beside whatever else is there.

A file is the site's own only if the earlier site listed it, and it has not been changed since.
"""

import json
import os
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

from companion.ledger.publishing.archive import LIST, Digests, File, as_list, digest_of, write_zip
from companion.rules.refusals import Refusal
from companion.rules.turns import names

# Each file is written under this name first, so that none is ever left half written.
_UNFINISHED = ".kneeboard-site.part"
_PLAIN_NAME = re.compile(r"[a-z0-9][a-z0-9-]*\.[a-z]+")
MOST_NAMED = 5


def publish(files: Iterable[File], folder: Path) -> None:
    """Raises Refusal, with nothing changed unless the disk fails on the way."""
    try:
        _check_folder(folder)
        earlier = _listed_in(folder)
        with tempfile.TemporaryFile() as packed:
            digests = write_zip(files, packed)
            present = _present(folder, earlier, digests)
            with ZipFile(packed) as archive:
                _replace(folder, archive, present, digests)
    except OSError as error:
        raise Refusal(f"Kneeboard cannot publish into {folder}: {error.strerror}.") from None


def _check_folder(folder: Path) -> None:
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise Refusal(f"{nearest} is not a folder. Name a folder for the site; it is made if need be.")
    if folder.resolve() == Path(settings.KNEEBOARD_DATA).resolve():
        raise Refusal(f"{folder} holds the club's own data, which must not go on a web host. Name another folder.")


def _listed_in(folder: Path) -> Digests:
    if not os.path.lexists(folder / LIST):
        return {}
    try:
        listed = json.loads((folder / LIST).read_bytes())["files"]
        if all(_PLAIN_NAME.fullmatch(name) and isinstance(digests, list) for name, digests in listed.items()):
            return dict(listed)
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise Refusal(
        f"{folder / LIST} is damaged, so Kneeboard cannot tell which files there are its own. "
        "Delete it with the earlier site, or name another folder."
    )


def _present(folder: Path, earlier: Digests, digests: Digests) -> dict[str, str]:
    """The digest of each file there that is to be replaced or deleted. Raises Refusal if any is somebody else's."""
    present, foreign = {}, []
    for name in dict.fromkeys([*digests, *earlier]):
        path = folder / name
        if not os.path.lexists(path):
            continue
        present[name] = digest_of(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""
        if present[name] not in (*earlier.get(name, ()), *digests.get(name, ())):
            foreign.append(name)
    if foreign:
        more = [f"{len(foreign) - MOST_NAMED:,} more"] if len(foreign) > MOST_NAMED else []
        it, was = ("it", "it has") if len(foreign) == 1 else ("them", "they have")
        raise Refusal(
            f"Nothing was published: {folder} holds {names([*foreign[:MOST_NAMED], *more])}. "
            f"Kneeboard did not write {it}, or {was} been changed since. Move {it} away, or name another folder."
        )
    return present


def _replace(folder: Path, archive: ZipFile, present: dict[str, str], digests: Digests) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    # Both sites are listed meanwhile, so that publishing again mends one that was cut short.
    both = {name: [digest] for name, digest in present.items()}
    both |= {name: [*both.get(name, ()), *new] for name, new in digests.items()}
    _write(folder / LIST, as_list(both))
    for name, [digest] in digests.items():
        # An unchanged file keeps its date, so that an upload can skip it.
        if present.get(name) != digest:
            _write(folder / name, archive.read(name))
    for name in present.keys() - digests.keys():
        (folder / name).unlink()
    _write(folder / LIST, as_list(digests))


def _write(path: Path, content: bytes) -> None:
    unfinished = path.with_name(_UNFINISHED)
    unfinished.unlink(missing_ok=True)
    unfinished.write_bytes(content)
    unfinished.replace(path)
