"""A result's write-up: a few paragraphs of plain text, by an organiser or by somebody who played."""

import re
from hashlib import sha256
from typing import NamedTuple

from django.utils import timezone

from companion.ledger.campaigns import changing
from companion.ledger.names import CONTROL
from companion.ledger.records import StoredResult
from companion.models import Campaign, Result, WriteUp
from companion.rules.refusals import Refusal

LONGEST = 2000
LEFT_OUT = "[link left out]"
# A game's address or a personal link. One comes with the story that a debrief copies, and a write-up is public.
_PRIVATE_LINK = re.compile(r"(?:https?://)?[\w.:\[\]-]*/(?:games/[0-9a-f]{12}|me/[0-9a-f]{32})\b[\w/?=&#-]*", re.ASCII)


class Writer(NamedTuple):
    player_id: int | None = None
    organiser: str = ""

    def may_write(self, result: StoredResult) -> bool:
        played = self.player_id is not None and any(sortie.player_id == self.player_id for sortie in result.sorties)
        return played or bool(self.organiser)


def write_up_of(result_id: int) -> WriteUp | None:
    return WriteUp.objects.filter(result=result_id).select_related("player").first()


def version_of(write_up: WriteUp | None) -> str:
    """What a form sends back, to show which text its writer began from."""
    return sha256(write_up.text.encode()).hexdigest()[:16] if write_up else "none"


def tidied(typed: str) -> str:
    """The text as it is kept, with at most one empty line between paragraphs. Raises Refusal."""
    lines = (" ".join(line.split()) for line in typed.splitlines())
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if len(text) > LONGEST:
        raise Refusal(f"That is {len(text):,} characters. Shorten it to {LONGEST:,}.")
    if CONTROL.search(text.replace("\n", " ")):
        raise Refusal("The write-up holds a control character. Type it again, or paste it as plain text.")
    return _PRIVATE_LINK.sub(LEFT_OUT, text)


def save(campaign: Campaign, result_id: int, typed: str, writer: Writer, seen: str | None = None) -> str:
    """Replace a result's write-up, or remove it if nothing is typed. Returns the text as kept. Raises Refusal.

    `seen` is the version that the writer began from.
    """
    text = tidied(typed)
    with changing(campaign) as book:
        result = book.find(result_id)
        if result is None:
            raise Refusal("That result is no longer in this campaign.")
        if not writer.may_write(result):
            raise Refusal("Only an organiser, or a player in this game, can write it up.")
        before = write_up_of(result_id)
        if text == (before.text if before else ""):
            return text
        if seen not in (None, version_of(before)):
            raise Refusal("Not saved yet: the write-up has been changed since you opened it. Save again to replace it.")
        if not text:
            WriteUp.objects.filter(result=result_id).delete()
            return text
        # An organiser who played signs as a player.
        player_id = writer.player_id if Writer(writer.player_id).may_write(result) else None
        signed = {"player_id": player_id, "organiser": "" if player_id else writer.organiser, "saved": timezone.now()}
        WriteUp.objects.update_or_create(result_id=result_id, defaults={"text": text, **signed})
    return text


def carry_over(earlier: Result, result: Result) -> None:
    """Copy a write-up to its game's result in another campaign, where its writer is not the same player."""
    if write_up := write_up_of(earlier.pk):
        WriteUp.objects.create(result=result, text=write_up.text, organiser=write_up.organiser, saved=write_up.saved)
