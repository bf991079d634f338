"""A game and the people at it."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

# No vowels, so that a code spells nothing, and no letter that reads as a digit.
CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
CODE_LENGTH = 5


def new_token() -> str:
    return secrets.token_hex(16)


def new_game_id() -> str:
    return secrets.token_hex(6)


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))


class Game(models.Model):
    # The id cannot be guessed: knowing it lets a phone watch, and take a free seat.
    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    code = models.CharField(max_length=8, unique=True, default=new_code)
    secret = models.CharField(max_length=32, default=new_token, help_text="Seeds the app's dice.")
    rules = models.CharField(max_length=20)
    mission = models.CharField(max_length=40)
    title = models.CharField(max_length=120)
    frozen = models.JSONField(help_text="The mission, sides, charts and switches as they stood at set-up.")
    turn = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=20, blank=True)
    over = models.BooleanField(default=False)
    winner = models.CharField(max_length=20, blank=True)
    verdict = models.TextField(blank=True)
    posted = models.BooleanField(default=False, help_text="In the ledger, so closed to change until reopened.")
    version = models.PositiveIntegerField(default=1, help_text="Counts changes to what a spectator sees.")
    stamp = models.CharField(max_length=32, default=new_token, help_text="Changes with any of its rows, for caches.")
    clock_ends = models.PositiveBigIntegerField(default=0, help_text="When plotting time is up, in Unix seconds, or 0.")
    started = models.DateTimeField(default=timezone.now)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.id])


class Seat(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=20, blank=True, help_text="Empty for the scorekeeper.")
    name = models.CharField(max_length=60)
    host = models.BooleanField(default=False)
    on_paper = models.BooleanField(default=False)
    taken = models.BooleanField(default=False)
    key = models.CharField(max_length=32, unique=True, default=new_token)
    version = models.PositiveIntegerField(default=1, help_text="Counts changes to what this seat sees.")
    seen = models.PositiveBigIntegerField(default=0, help_text="When its phone last polled, in Unix seconds.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_seat_to_a_number")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        """Return the seat link: any browser that opens it takes the seat."""
        return reverse("seat-key", args=[self.game_id, self.key])


class Phone(models.Model):
    """A browser in a seat. Only a digest of its cookie is kept, so a backup cannot be turned into a cookie."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="phones")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="phones")
    digest = models.CharField(max_length=64)
    address = models.CharField(max_length=255, blank=True, help_text="The server's host, as the phone named it.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "game"], name="one_seat_to_a_phone")]

    def __str__(self) -> str:
        return f"A phone in seat {self.seat_id}"


class JoinAttempt(models.Model):
    """A wrong game code. Kept in the database so that the limit on guessing holds across server processes."""

    address = models.CharField(max_length=64, db_index=True)
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"A wrong code from {self.address}"
