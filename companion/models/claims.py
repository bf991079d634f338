"""Results that players have reported, and that do not count yet. They are deleted once they do."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from companion.models.campaign import Campaign, Player
from companion.models.game import Game
from companion.models.league import Pairing


class Claim(models.Model):
    """One game that waits to be confirmed. It has its reporter's version, and a second if it is disputed."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="claims")
    game = models.OneToOneField(Game, models.CASCADE, null=True, blank=True, related_name="+")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="+")
    stage = models.PositiveSmallIntegerField(default=0, help_text="Which of a campaign's missions; 0 in a season.")
    after_result = models.BigIntegerField(default=0, help_text="Only a later result can be this game, entered anew.")
    after_round = models.BigIntegerField(default=0, help_text="The newest round's id. It is no later round's game.")

    def __str__(self) -> str:
        return f"Claim {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.campaign_id, self.pk])


class ClaimVersion(models.Model):
    """One player's word on a claim. It is replaced and never changed, so its id says just what was confirmed."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="versions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    date = models.DateField()
    title = models.CharField(max_length=120)
    rules = models.CharField(max_length=20)
    mission = models.CharField(max_length=40, blank=True)
    stamp = models.CharField(max_length=32, blank=True, help_text="The game's, if the figures were read from it.")
    words = models.CharField(max_length=200, blank=True, help_text="With no sorties, these are all that it says.")
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Player {self.player_id}'s version of claim {self.claim_id}"


class ClaimedSortie(models.Model):
    """As a `Sortie`, but its pilot is only a call sign, since nobody joins the roster until the game counts."""

    version = models.ForeignKey(ClaimVersion, models.CASCADE, related_name="sorties")
    side = models.CharField(max_length=60)
    team = models.CharField(max_length=20, blank=True)
    outcome = models.CharField(max_length=4)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    pilot = models.CharField(max_length=60, blank=True)
    aircraft = models.CharField(max_length=60, blank=True)
    kills = models.PositiveSmallIntegerField(default=0)
    vp = models.IntegerField(default=0)
    fate = models.CharField(max_length=12)
    skill_points = models.PositiveSmallIntegerField(null=True, blank=True)
    level = models.PositiveSmallIntegerField(null=True, blank=True)
    plane = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.side} {self.aircraft}"


class DismissedGame(models.Model):
    """A finished game that an organiser has taken off the queue. It can still be posted."""

    game = models.OneToOneField(Game, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Game {self.game_id}"
