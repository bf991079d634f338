"""The log: what each action said and changed. It is never replayed through the rules."""

from django.db import models
from django.utils import timezone

from companion.models.game import Game

LOG_FORMAT = 1
# What a bandit's action has for `asked`, since no phone asked for it.
BY_THE_BANDIT = "bandit"


class LogEntry(models.Model):
    class Kind(models.TextChoices):
        ACTION = "action"
        UNDO = "undo"
        REDO = "redo"
        NOTICE = "notice"  # set-up and seating, which cannot be undone

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=64, help_text="The request's key: a repeat of the request changes nothing.")
    asked = models.CharField(max_length=64, blank=True, help_text="A digest of the request, which a repeat must match.")
    kind = models.CharField(max_length=8, choices=Kind)
    seat = models.PositiveSmallIntegerField(help_text="The number of the seat that acted; 0 for nobody's.")
    action = models.CharField(max_length=40, blank=True)
    label = models.CharField(max_length=200, blank=True, help_text="Names the action without its choices.")
    turn = models.PositiveIntegerField()
    phase = models.CharField(max_length=20, blank=True)
    made = models.DateTimeField(default=timezone.now)
    format = models.PositiveSmallIntegerField(default=LOG_FORMAT)
    lines = models.JSONField(default=list, blank=True, help_text="[audience, text] pairs.")
    audiences = models.TextField(blank=True, help_text="Those of the lines, as |all|seat:2|, to filter by.")
    dice = models.JSONField(default=list, blank=True)
    changes = models.JSONField(default=dict, blank=True, help_text="Row key to [before, after].")
    planes = models.JSONField(default=list, blank=True, help_text="The planes that it changed or relied on.")
    public = models.BooleanField(default=True, help_text="Whether a spectator could tell that it happened.")
    told_secret = models.BooleanField(default=False)
    # The one field that changes once written: an index of the undo entries that follow.
    undone_by = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="one_entry_to_a_number"),
            models.UniqueConstraint(fields=["game", "key"], name="one_entry_to_a_request"),
        ]
        indexes = [
            models.Index(fields=["game", "seat", "kind", "number"], name="log_by_seat"),
            models.Index(fields=["game", "undone_by"], name="log_undone", condition=models.Q(undone_by__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.label}"
