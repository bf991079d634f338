"""The page about this phone's storage, on which its games are saved to a file and loaded again."""

import io
from typing import IO

from django.contrib import messages
from django.contrib.auth.models import User
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone

from companion.club import backup
from companion.club.restore import restore
from companion.models import Campaign, Game
from companion.play.seats import digest_of
from companion.rules.refusals import Refusal
from companion.views.access import form_page
from pocket.app.club import bring_up_to_date
from pocket.app.middleware import PHONE

LARGEST, MOST_UNPACKED = 20 * 1024**2, 200 * 1024**2


@form_page
def this_phone(request: HttpRequest) -> HttpResponseBase:
    if request.POST.get("do") == "save":
        backup.write_backup(made := io.BytesIO())
        made.seek(0)
        name = f"games-{timezone.localtime():%Y-%m-%d-%H%M}{backup.SUFFIX}"
        return FileResponse(made, as_attachment=True, filename=name)
    refusal = ""
    if request.method == "POST":
        try:
            _load(_chosen(request))
            messages.success(request, "Loaded. What this phone had before is kept under This phone.")
            return redirect("home")
        except Refusal as refused:
            refusal = str(refused)
    context = {
        "refusal": refusal,
        "games": Game.objects.count(),
        "copies": backup.automatic_backups(),
        "persistent": request.headers.get("Kneeboard-Persistent") == "true",
        "version": backup.version(),
        "largest": LARGEST,
    }
    return render(request, "this_phone.html", context, status=400 if refusal else 200)


def _chosen(request: HttpRequest) -> IO[bytes]:
    for copy in backup.automatic_backups():
        if copy.path.name == request.POST.get("copy"):
            return io.BytesIO(copy.path.read_bytes())
    upload = request.FILES.get("file")
    if upload is None:
        raise Refusal("Choose a file of saved games first.")
    if (upload.size or 0) > LARGEST:
        raise Refusal(f"That file is over {LARGEST // 1024**2} MB, which is more than a phone can load.")
    return io.BytesIO(upload.read())


def _load(source: IO[bytes]) -> None:
    with transaction.atomic():
        restore(source, replace=True, most_bytes=MOST_UNPACKED)
        others = Game.objects.exclude(phones__digest=digest_of(PHONE))
        if others.exists() or User.objects.exists() or Campaign.objects.exists():
            raise Refusal("That is a whole club's backup, which needs the laptop edition. Nothing was changed.")
    bring_up_to_date()
