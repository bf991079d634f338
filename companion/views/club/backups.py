"""Backup and restore on the web."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils import timezone
from django.views.decorators.http import require_safe

from companion.club import backup, organisers
from companion.club.restore import restore
from companion.play.writing import writing
from companion.rules.refusals import Refusal
from companion.views.access import form_page, organisers_only
from companion.views.errors import explain

LARGEST_UPLOAD, MOST_UNPACKED = 100 * 1024**2, 2 * 1024**3
OCCASIONS = {"daily": "Daily", "before-upgrade": "Before an upgrade", "before-restore": "Before a restore"}


@organisers_only
@form_page
def backups(request: HttpRequest) -> HttpResponse:
    refusal = ""
    if request.method == "POST":
        try:
            with _chosen(request) as source:
                _restore(request, source)
            messages.success(request, "The club is restored. What it replaced is the newest backup listed here.")
            return redirect("backups")
        except Refusal as refused:
            refusal = str(refused)
        except OSError as error:
            refusal = _disk_failed(error)
    context = {"refusal": refusal, "listed": _listed(), "folder": backup.folder(), "kept": backup.KEPT["daily"]}
    return render(request, "club/backups.html", context, status=400 if refusal else 200)


def _listed() -> list[dict[str, Any]]:
    listed = []
    for made, occasion, file in backup.automatic_backups():
        # Another process may be rotating them.
        with suppress(FileNotFoundError):
            listed.append({"made": made, "why": OCCASIONS[occasion], "name": file.name, "size": file.stat().st_size})
    return listed


def _disk_failed(error: OSError) -> str:
    return f"The disk said “{error.strerror}”, so nothing was changed. Check that it has room and can be written to."


def _automatic(name: str) -> Path:
    for kept in backup.automatic_backups():
        if kept.path.name == name:
            return kept.path
    raise Http404("That backup is no longer kept. Go back, and choose another.")


def _chosen(request: HttpRequest) -> IO[bytes]:
    if name := request.POST.get("automatic"):
        # A copy, since restoring may rotate the file itself away, which Windows forbids while it is open.
        return backup.copy_of(_automatic(name))
    upload = request.FILES.get("file")
    if upload is None or upload.file is None:
        raise Refusal("Choose a backup file first.")
    if (upload.size or 0) > LARGEST_UPLOAD:
        raise Refusal(f"That file is over {LARGEST_UPLOAD // 1024**2} MB. Restore it with kneeboard restore.")
    if not request.POST.get("replace"):
        raise Refusal("Restoring replaces everything here. Tick the box to say that you mean it.")
    return upload.file


def _restore(request: HttpRequest, source: IO[bytes]) -> None:
    """Restore the club. Whoever does so stays an organiser with today's password, whatever the backup says."""
    me = User.objects.get(username=request.user.get_username())
    restore(source, replace=True, most_bytes=MOST_UNPACKED)
    with writing():
        name = organisers.spelling_of(me.username) or me.username
        me, _ = User.objects.update_or_create(username=name, defaults={"password": me.password})
    login(request, me, "django.contrib.auth.backends.ModelBackend")


def _attachment(source: IO[bytes], name: str) -> FileResponse:
    return FileResponse(source, as_attachment=True, filename=name, content_type="application/octet-stream")


@organisers_only
@require_safe
def download(request: HttpRequest) -> FileResponse | HttpResponse:
    # Mostly in memory, so that a club whose disk is full can still save itself.
    made = tempfile.SpooledTemporaryFile(LARGEST_UPLOAD)  # noqa: SIM115
    try:
        backup.write_backup(made)
    except OSError as error:
        return explain(request, 503, "No backup made", _disk_failed(error))
    made.seek(0)
    return _attachment(made, f"club-{timezone.localtime():%Y-%m-%d-%H%M}{backup.SUFFIX}")


@organisers_only
@require_safe
def download_automatic(request: HttpRequest, name: str) -> FileResponse:
    return _attachment(_automatic(name).open("rb"), name)


urlpatterns = [
    path("club/backups/", backups, name="backups"),
    path("club/backup/", download, name="download-backup"),
    path("club/backups/<str:name>", download_automatic, name="automatic-backup"),
]
