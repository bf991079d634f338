"""Organisers, who are the only accounts, and the one-time links that make them."""

import hashlib
import secrets
from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from companion.models import Club, Invitation
from companion.models.game import new_token
from companion.play.writing import writing
from companion.rules.alphabet import alphabetical
from companion.rules.refusals import Refusal

INVITATION_LIFE = timedelta(days=7)
MOST_INVITATIONS, MOST_ORGANISERS = 20, 100
SPENT = "This link has been used or is out of date. Sign in, or ask an organiser for a new one."
_PASSWORD_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def names() -> list[str]:
    return alphabetical(User.objects.values_list("username", flat=True))


def spelling_of(name: str) -> str | None:
    """The name as its organiser first typed it. Phones capitalise as they please, so case never matters."""
    wanted = User.normalize_username(" ".join(name.split())).casefold()
    return next((known for known in names() if known.casefold() == wanted), None)


def open_invitations() -> QuerySet[Invitation]:
    """The links that still work. One printed at start-up lasts until there is an organiser; any other a week."""
    if not User.objects.exists():
        return Invitation.objects.filter(invited_by="")
    return Invitation.objects.filter(~Q(invited_by=""), made__gt=timezone.now() - INVITATION_LIFE)


def token_for(by: str, key: str) -> str:
    """Return the token of the invitation that a request with this key makes, however often it arrives."""
    return salted_hmac("invitation", f"{by} {key}", algorithm="sha256").hexdigest()[:32]


def invite(by: str = "", token: str = "") -> str:
    """Return the path of a one-time link, which is new unless its `token` is open already. Only a digest is stored."""
    token = token or new_token()
    with writing():
        _take_turns()
        if Invitation.objects.filter(digest=_digest(token)).exists():
            return reverse("invitation", args=[token])
        if by and open_invitations().count() >= MOST_INVITATIONS:
            raise Refusal(f"{MOST_INVITATIONS} invitations are open already. Withdraw one first.")
        Invitation.objects.create(digest=_digest(token), invited_by=by)
    return reverse("invitation", args=[token])


def invitation(token: str) -> Invitation | None:
    return open_invitations().filter(digest=_digest(token)).first()


def accept(token: str, name: str, password: str) -> User:
    organiser = User(username=User.normalize_username(name))
    organiser.set_password(password)
    with writing():
        _take_turns()
        accepted = invitation(token)
        if accepted is None:
            raise Refusal(SPENT)
        if spelling_of(name):
            raise Refusal(f"There is already an organiser called {name}. Choose another name.")
        if User.objects.count() >= MOST_ORGANISERS:
            raise Refusal(f"A club has at most {MOST_ORGANISERS} organisers. Ask one to remove another.")
        organiser.save()
        accepted.delete()
        Invitation.objects.exclude(pk__in=open_invitations()).delete()
    return organiser


def remove(name: str, by: str) -> None:
    with writing():
        _take_turns()
        if name == by or not User.objects.filter(username=by).exists():
            raise Refusal("You cannot remove yourself. Ask another organiser to.")
        if name not in names():
            raise Refusal("That organiser has been removed already.")
        User.objects.filter(username=name).delete()
        Invitation.objects.filter(invited_by=name).delete()


def reset_password(name: str) -> str:
    """Returns an organiser's new password. It signs them out everywhere, and any wait for signing in is lifted."""
    known = spelling_of(name)
    if known is None:
        if not names():
            raise Refusal("There is no organiser yet. Run kneeboard, and open the link that it prints.")
        raise Refusal(f"No organiser is called {name!r}. The organisers are: {', '.join(names())}.")
    password = "-".join("".join(secrets.choice(_PASSWORD_LETTERS) for _ in range(4)) for _ in range(4))
    organiser = User.objects.get(username=known)
    organiser.set_password(password)
    with writing():
        organiser.save(update_fields=["password"])
        forget_failed_sign_ins()
    return password


def _take_turns() -> None:
    """Wait for other writers. PostgreSQL runs them side by side: two could spend one link, or remove each other."""
    Club.objects.select_for_update().get_or_create(pk=1)


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
