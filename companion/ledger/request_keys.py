"""A form's key, by which a request that arrives twice is done once. The same key with other content is no repeat."""

from hashlib import sha256

from companion.ledger.reports import Report
from companion.models import Result


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()[:32]


def entry_key(key: str, report: Report, *more: object) -> str:
    """Return what a ledger entry stores: a digest of the form's key, then one of all that it asked. No key gives ""."""
    return _digest(key) + _digest(repr((report, more))) if key else ""


def repeated(stored_key: str) -> Result | None:
    """Return the result that this very request has already made or changed, if any."""
    return Result.objects.filter(entries__key=stored_key).first() if stored_key else None


def last_use(key: str) -> Result | None:
    """Return the latest result that a form with this key has made or changed, whatever it held."""
    if not key:
        return None
    return Result.objects.filter(entries__key__startswith=_digest(key)).order_by("id").last()
