"""The rows that actions change.

Each has its natural key as its id, such as "<game>/track/3/ir". The log names rows by that key, and undo brings a
deleted row back exactly as it was.
"""

from django.db import models

from companion.models.game import Game


class GameRow(models.Model):
    id = models.CharField(primary_key=True, max_length=120)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.id


class Aircraft(GameRow):
    number = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=20)
    type = models.CharField(max_length=60, help_text="A row of the game's frozen aircraft chart.")
    name = models.CharField(max_length=80)
    marking = models.CharField(max_length=80, blank=True)
    seat = models.PositiveSmallIntegerField(help_text="The number of the seat that flies it.")
    status = models.CharField(max_length=12)
    fate = models.CharField(max_length=12)
    hidden = models.BooleanField(default=False)
    options = models.JSONField(default=dict, blank=True)

    class Meta:
        verbose_name_plural = "aircraft"
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_aircraft_to_a_number")]


class Track(GameRow):
    aircraft = models.ForeignKey(Aircraft, models.CASCADE, related_name="tracks")
    name = models.CharField(max_length=40)
    value = models.PositiveIntegerField()
    capacity = models.PositiveIntegerField()
    source = models.CharField(max_length=12)


class Marker(GameRow):
    aircraft = models.ForeignKey(Aircraft, models.CASCADE, null=True, blank=True, related_name="markers")
    kind = models.CharField(max_length=60)
    target = models.ForeignKey(Aircraft, models.CASCADE, null=True, blank=True, related_name="+")
    since = models.PositiveIntegerField()
    value = models.IntegerField()
    text = models.TextField(blank=True)
    details = models.JSONField(default=dict, blank=True)


class TurnRecord(GameRow):
    aircraft = models.ForeignKey(Aircraft, models.CASCADE, related_name="records")
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=60)
    data = models.JSONField(blank=True)
    shown = models.CharField(max_length=8)

    class Meta:
        indexes = [models.Index(fields=["game", "turn"], name="records_by_turn")]


class Score(GameRow):
    key = models.CharField(max_length=80)
    side = models.CharField(max_length=20)
    aircraft = models.ForeignKey(Aircraft, models.CASCADE, null=True, blank=True, related_name="scores")
    reason = models.TextField()
    vp = models.IntegerField()
    kills = models.PositiveSmallIntegerField()
    skill_points = models.PositiveSmallIntegerField()
    source = models.CharField(max_length=12)
    order = models.PositiveIntegerField()
