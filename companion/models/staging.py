"""An import that is written a batch at a time, and which of the ledger's rows to show meanwhile.

Nobody else changes a campaign while it has a `Staging`. So its rows with ids above those noted at the start are the
import's, and no row needs a mark.
"""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.db import models
from django.db.models import Q, QuerySet

from companion.models.campaign import Campaign

# The tables that an import adds to, each before those that it refers to, with the way from a row to its campaign.
STAGED_TABLES = {
    "ledgerentry": "result__campaign",
    "formerversion": "result__campaign",
    "sortie": "result__campaign",
    "result": "campaign",
    "pilot": "player__campaign",
    "player": "campaign",
}

Rows = TypeVar("Rows", bound=QuerySet[Any, Any])


class Staging(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="staging")
    highest_ids = models.JSONField(help_text="By table, as the import began.")
    founding = models.BooleanField(default=False, help_text="The campaign itself comes with the import.")
    revealed = models.BooleanField(default=False, help_text="The import counts, and what it replaced is to be deleted.")

    def __str__(self) -> str:
        return f"Import into campaign {self.campaign_id}"


def added(staging: Staging, table: str) -> Q:
    """The import's own rows of one of the staged tables."""
    return Q(**{STAGED_TABLES[table]: staging.campaign_id}, pk__gt=staging.highest_ids[table])


def hidden(staging: Staging, model: Any) -> Q | None:
    """The rows of any model that nobody is to see; None if there are none. A backup passes a migration's models."""
    table = model._meta.model_name
    if table == "staging":
        return Q(pk=staging.pk)
    if not staging.revealed:
        if table == "campaign" and staging.founding:
            return Q(pk=staging.campaign_id)
        return added(staging, table) if table in STAGED_TABLES else None
    if table == "sortie":
        retold = model._base_manager.filter(added(staging, table)).values("result")
        return Q(result__in=retold, pk__lte=staging.highest_ids[table])
    return None


def shown(rows: Rows, stagings: Iterable[Staging] | None = None) -> Rows:
    """The rows without those that imports hide. Call it, and read them, within one `reading()`."""
    for staging in Staging.objects.all() if stagings is None else stagings:
        if condition := hidden(staging, rows.model):
            rows = rows.exclude(condition)
    return rows
