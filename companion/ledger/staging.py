"""The life of a staged import: its turn, its start, the one write that reveals it, and clearing up after it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.apps import apps
from django.db import DatabaseError, connection
from django.db.models import Max

from companion.ledger import batches
from companion.ledger.settling import unused_people
from companion.models import Campaign, Staging
from companion.models.game import new_token
from companion.models.staging import STAGED_TABLES, hidden
from companion.play.locking import among_processes
from companion.play.writing import writing
from companion.rules.refusals import Refusal

ADVISORY_LOCK = int.from_bytes(b"import")
# Deleting one takes several statements, for their aliases and the like.
PEOPLE_AT_ONCE = 10
_THIS_PROCESS = threading.Lock()


def lock_campaign(campaign: Campaign) -> Campaign:
    """Within `writing`, the campaign as it stands, which nobody else can change now. Raises Refusal."""
    locked = Campaign.objects.select_for_update().filter(pk=campaign.pk).first()
    staging = Staging.objects.filter(campaign=campaign.pk).first()
    if locked is None or (staging and staging.founding and not staging.revealed):
        raise Refusal("This campaign has been deleted.")
    if staging:
        raise Refusal(f"A results file is being imported into {locked.name}. Try again in a few seconds.")
    return locked


@contextmanager
def import_turn() -> Iterator[None]:
    """Let one import run at a time, among all the club's processes."""
    # Waiting inside a transaction would keep the other import from ever finishing.
    with _turn(wait=not connection.in_atomic_block) as ours:
        if not ours:
            raise Refusal("Another results file is being imported. Try again in a few seconds.")
        clear_all()
        yield


def clear_leftovers() -> None:
    """Delete what a killed import left. A live one holds the turn, and clears up for itself."""
    if Staging.objects.exists():
        with _turn(wait=False) as ours:
            if ours:
                clear_all()


@contextmanager
def staged(campaign: Campaign) -> Iterator[Staging]:
    """Within a turn, hide all that is added to the campaign until `reveal`. An unsaved campaign is hidden too."""
    with writing():
        if founding := campaign.pk is None:
            # Under its own key, it would keep anybody else from that name.
            campaign.pk = Campaign.objects.create(name=campaign.name, kind=campaign.kind, key=new_token()).pk
        staging = Staging.objects.create(campaign=lock_campaign(campaign), founding=founding, highest_ids=_highest())
    try:
        yield staging
    finally:
        # Whoever comes next can finish this, and the import's own outcome is the one to report.
        with suppress(DatabaseError):
            clear_all()


def discard(campaign: Campaign) -> None:
    """Within a turn and `writing`, hide a whole campaign and free its name. It is cleared as a killed import's is."""
    Campaign.objects.filter(pk=campaign.pk).update(key=new_token())
    Staging.objects.create(campaign=campaign, founding=True, highest_ids=dict.fromkeys(STAGED_TABLES, 0))


def _highest() -> dict[str, int]:
    tables = {table: apps.get_model("companion", table) for table in STAGED_TABLES}
    return {table: model.objects.aggregate(id=Max("pk", default=0))["id"] for table, model in tables.items()}


@contextmanager
def reveal(staging: Staging, campaign: Campaign) -> Iterator[None]:
    """The one write after which the import counts. The block may add a little to it."""
    with batches.short_write(staging):
        if staging.founding:
            if Campaign.objects.filter(key=campaign.key).exists():
                raise Refusal(f"Somebody has just started a campaign called {campaign.name}. Import the file again.")
            Campaign.objects.filter(pk=campaign.pk).update(key=campaign.key)
        yield
        Staging.objects.filter(pk=staging.pk).update(revealed=True)


def clear_all() -> None:
    """Within a turn, delete every hidden row."""
    for staging in Staging.objects.select_related("campaign"):
        _clear(staging)


def _clear(staging: Staging) -> None:
    """Delete the hidden rows: the import's own if it was never revealed, or else those that it replaced."""
    for table in STAGED_TABLES:
        model = apps.get_model("companion", table)
        if condition := hidden(staging, model):
            batches.delete(staging, model.objects.filter(condition))
    if staging.revealed:
        for people in unused_people(staging.campaign):
            for chunk in batches.chunks(list(people.values_list("pk", flat=True)), PEOPLE_AT_ONCE):
                with batches.short_write(staging):
                    people.model.objects.filter(pk__in=chunk).delete()
    with batches.short_write(staging):
        (staging.campaign if staging.founding and not staging.revealed else staging).delete()


@contextmanager
def _turn(wait: bool) -> Iterator[bool]:
    """Yield whether the turn is ours."""
    if not _THIS_PROCESS.acquire(blocking=wait):
        yield False
        return
    try:
        # It ends with its process, which is how a killed import is told from a live one.
        with among_processes("importing", ADVISORY_LOCK, wait) as ours:
            yield ours
    finally:
        _THIS_PROCESS.release()
