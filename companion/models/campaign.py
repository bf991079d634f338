"""The ledger. It stores what happened; standings, ratings, skill and deaths are worked out from that.

Each `key` is a name with its case folded, by which names are matched. For a result of a set mission it is the stage.
"""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from companion.models.game import Game, new_token


class Campaign(models.Model):
    class Kind(models.TextChoices):
        """The released kinds. companion.ledger.kinds holds every kind, with its behaviour."""

        SEASON = "season", "Open season"
        COWBOYS = "cowboys", "Cowboys in the Indian Ocean"

    name = models.CharField(max_length=80)
    key = models.CharField(max_length=240, unique=True)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.SEASON)
    start_at_zero = models.BooleanField(default=False, help_text="New pilots lack the points of their first level.")
    made = models.DateTimeField(default=timezone.now)
    win_points = models.PositiveSmallIntegerField(default=3)
    draw_points = models.PositiveSmallIntegerField(default=1)
    loss_points = models.PositiveSmallIntegerField(default=0)
    bye_points = models.PositiveSmallIntegerField(default=3)
    tie_breaks = models.CharField(
        max_length=100, blank=True, default="wins vp kills games", help_text="Keys, in order."
    )
    rounds_planned = models.PositiveSmallIntegerField(default=0, help_text="0 if it ends with the last round drawn.")
    applies_skill = models.BooleanField(default=False, help_text="A season's pilots fly at their earned levels.")
    # Text, so that listing campaigns parses none. `kind_of` reads each plan once.
    plan = models.TextField(blank=True, default="", help_text="A club's own campaign, with its missions, as JSON.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.pk])

    @property
    def cowboys(self) -> bool:
        """A released name. The ledger asks `kind_of(campaign)` instead."""
        return self.kind == self.Kind.COWBOYS


class Player(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="players")
    name = models.CharField(max_length=60)
    key = models.CharField(max_length=180)
    team = models.CharField(max_length=20, blank=True, help_text="Empty in a season, and for a guest.")
    enlisted = models.BooleanField(default=True, help_text="An organiser set the team. Otherwise it follows results.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_player_to_a_name")]

    def __str__(self) -> str:
        return self.name


class Pilot(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="pilots")
    call_sign = models.CharField(max_length=60)
    key = models.CharField(max_length=180)
    enlisted = models.BooleanField(default=True, help_text="Named by an organiser, and not by a result.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "key"], name="one_pilot_to_a_call_sign")]

    def __str__(self) -> str:
        return self.call_sign


class PlayerAlias(models.Model):
    """An earlier name, which still reaches its player from a file or a form."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=60)
    key = models.CharField(max_length=180)

    class Meta:
        verbose_name_plural = "player aliases"

    def __str__(self) -> str:
        return self.name


class PilotAlias(models.Model):
    """An earlier call sign, which still reaches its pilot."""

    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="aliases")
    name = models.CharField(max_length=60)
    key = models.CharField(max_length=180)

    class Meta:
        verbose_name_plural = "pilot aliases"

    def __str__(self) -> str:
        return self.name


class Fixture(models.Model):
    """A game that a campaign started. Once called off it has no campaign, but still knows who flew what."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, blank=True, related_name="fixtures")
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    stage = models.PositiveSmallIntegerField(default=0, help_text="Which set mission; with 0, its game's key tells.")

    def __str__(self) -> str:
        return f"Game {self.game_id}"


class Assignment(models.Model):
    """Who was given one of a fixture's aircraft."""

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="assignments")
    plane = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    pilot = models.ForeignKey(Pilot, models.CASCADE, null=True, blank=True, related_name="+")
    level = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fixture", "plane"], name="one_assignment_to_a_plane")]

    def __str__(self) -> str:
        return f"Plane {self.plane}"


class Result(models.Model):
    """One game in a campaign: posted from the table, typed in or imported."""

    class State(models.TextChoices):
        COUNTED = "counted"
        VOID = "void"
        REOPENED = "reopened"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="results")
    date = models.DateField()
    title = models.CharField(max_length=120)
    key = models.CharField(max_length=360)
    number = models.PositiveSmallIntegerField(default=1, help_text="Tells rematches on one day apart.")
    rules = models.CharField(max_length=20)
    stage = models.PositiveSmallIntegerField(default=0, help_text="Which of a campaign's missions; 0 in a season.")
    state = models.CharField(max_length=10, choices=State, default=State.COUNTED)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")
    fingerprint = models.CharField(max_length=16, blank=True, default="", help_text="Its game's, if a file gave it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "date", "key", "number"], name="one_result_to_a_game"),
            models.UniqueConstraint(
                fields=["campaign", "stage"],
                condition=models.Q(state="counted", stage__gt=0),
                name="one_result_to_a_stage",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("result", args=[self.campaign_id, self.pk])


class Sortie(models.Model):
    """One aircraft in one game. With no player, what it scored belongs to its side alone."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="sorties")
    side = models.CharField(max_length=60)
    team = models.CharField(max_length=20, blank=True, default="", help_text="The key of its team; empty in a season.")
    outcome = models.CharField(max_length=4)
    # A stand-in flies another player's pilot.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    pilot = models.ForeignKey(Pilot, models.CASCADE, null=True, blank=True, related_name="+")
    aircraft = models.CharField(max_length=60, blank=True)
    kills = models.PositiveSmallIntegerField(default=0)
    vp = models.IntegerField(default=0)
    fate = models.CharField(max_length=12)
    skill_points = models.PositiveSmallIntegerField(default=0)
    level = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The skill level that it flew at.")
    level_derived = models.BooleanField(default=False, help_text="Nobody gave the level, so it follows earlier games.")
    plane = models.PositiveSmallIntegerField(default=0, help_text="Its number in the posted game, if any.")

    def __str__(self) -> str:
        return f"{self.side} {self.aircraft}"


class TableName(models.Model):
    """What the table called a plane's player and pilot when its game was reopened, so that a renaming can be seen."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="table_names")
    plane = models.PositiveSmallIntegerField()
    player = models.CharField(max_length=60, blank=True)
    pilot = models.CharField(max_length=60, blank=True)

    def __str__(self) -> str:
        return f"Plane {self.plane}"


class LedgerEntry(models.Model):
    """Who did what to a result, and why. Entries are only ever added."""

    class Kind(models.TextChoices):
        POSTED = "posted"
        ENTERED = "entered"
        IMPORTED = "imported"
        CONFIRMED = "confirmed"
        CORRECTED = "corrected"
        VOIDED = "voided"
        RESTORED = "restored"
        REOPENED = "reopened"

    result = models.ForeignKey(Result, models.CASCADE, related_name="entries")
    kind = models.CharField(max_length=10, choices=Kind)
    key = models.CharField(max_length=64, unique=True, default=new_token, help_text="A repeated request does nothing.")
    by = models.CharField(max_length=150, blank=True, help_text="The organiser; empty for the command line.")
    reason = models.CharField(max_length=200, blank=True)
    changes = models.TextField(blank=True, help_text="What a correction changed, a line for each.")
    made = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "ledger entries"

    def __str__(self) -> str:
        return f"{self.kind} by {self.by}"
