"""The club's own figures, and the way in for its organisers. One installation serves one club."""

from django.db import models
from django.utils import timezone

from companion.models.game import new_token


class Club(models.Model):
    """A single row."""

    revision = models.CharField(max_length=32, default=new_token, help_text="Changes with any figure, for caches.")

    def __str__(self) -> str:
        return "The club"


class AircraftType(models.Model):
    """A row of a game's aircraft chart: the rulebook's, with any club edits, or the club's own."""

    rules = models.CharField(max_length=20)
    key = models.CharField(max_length=60)
    title = models.CharField(max_length=60)
    own = models.BooleanField(default=False)
    figures = models.JSONField(help_text='{"format": 1, "figures": {column: [value, source]}}')

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rules", "key"], name="one_type_to_a_key")]

    def __str__(self) -> str:
        return self.title


class ChartEdit(models.Model):
    """The club's figure for one cell of any other chart."""

    rules = models.CharField(max_length=20)
    chart = models.CharField(max_length=60)
    row = models.CharField(max_length=60)
    column = models.CharField(max_length=60)
    value = models.JSONField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rules", "chart", "row", "column"], name="one_edit_to_a_cell")]

    def __str__(self) -> str:
        return f"{self.chart} {self.row} {self.column}"


class SwitchDefault(models.Model):
    rules = models.CharField(max_length=20)
    switch = models.CharField(max_length=60)
    on = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["rules", "switch"], name="one_default_to_a_switch")]

    def __str__(self) -> str:
        return self.switch


class Invitation(models.Model):
    """A one-time link that makes an organiser. Only a digest of its token is kept."""

    digest = models.CharField(max_length=64, unique=True)
    invited_by = models.CharField(max_length=150, blank=True, help_text="Empty for the link printed at start-up.")
    made = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"An invitation from {self.invited_by or 'the server'}"
