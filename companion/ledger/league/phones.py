"""Whose a phone is. Only a personal link says so: never a seat's name, nor anything typed."""

from django.db.models import QuerySet

from companion.models import Campaign, Enrolment, Player, PlayerPhone
from companion.play.writing import writing

# The oldest is forgotten, so a link that has been passed round cannot fill the table.
MOST_PHONES = 10


def enrolment_with(key: str) -> Enrolment | None:
    return Enrolment.objects.filter(key=key).select_related("player__campaign").first()


def players_on(digest: str) -> QuerySet[Player]:
    """Who this phone is in each campaign, the newest campaign first."""
    players = Player.objects.filter(enrolment__phones__digest=digest)
    return players.select_related("campaign").order_by("-campaign__made")


def player_on(digest: str, campaign: Campaign) -> Player | None:
    return players_on(digest).filter(campaign=campaign).first()


def make_theirs(key: str, digest: str) -> Enrolment | None:
    """Make the phone this link's player's, and nobody else's in that campaign. Returns None for an unknown link."""
    with writing():
        enrolment = Enrolment.objects.select_for_update().filter(key=key).first()
        if enrolment is None:
            return None
        forget(digest, enrolment.player.campaign)
        enrolment.phones.create(digest=digest)
        surplus = list(enrolment.phones.order_by("-pk").values_list("pk", flat=True)[MOST_PHONES:])
        enrolment.phones.filter(pk__in=surplus).delete()
    return enrolment


def forget(digest: str, campaign: Campaign) -> None:
    with writing():
        PlayerPhone.objects.filter(digest=digest, enrolment__player__campaign=campaign).delete()
