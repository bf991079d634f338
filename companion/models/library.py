"""The club's own missions. A game freezes its mission, so nothing refers to these rows."""

from django.db import models
from django.utils import timezone

from companion.models.game import new_game_id


class ClubMission(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        OFFERED = "offered"
        KEPT = "kept"

    id = models.CharField(primary_key=True, max_length=12, default=new_game_id)
    rules = models.CharField(max_length=20)
    key = models.CharField(max_length=40)
    title = models.CharField(max_length=80)
    document = models.JSONField(help_text="The mission, as a game freezes it.")
    previous = models.JSONField(null=True, blank=True, help_text="A draft as it was before its last change, for Undo.")
    sound = models.BooleanField(default=False, help_text="It had no fault when it was saved, so it can be played.")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    declined = models.BooleanField(default=False, help_text="A draft that was offered as it stands, and not kept.")
    phone = models.CharField(max_length=64, blank=True, help_text="The digest of its designer's cookie.")
    organiser = models.CharField(max_length=150, blank=True, help_text="Its designer, if that is an organiser.")
    replaces = models.CharField(max_length=40, blank=True, help_text="The key of the kept mission that a draft edits.")
    designed_as = models.CharField(max_length=40, blank=True, help_text="The key that a kept mission had as a draft.")
    changed = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rules", "key"], name="one_mission_to_a_key")]

    def __str__(self) -> str:
        return self.title
