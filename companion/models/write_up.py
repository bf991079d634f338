"""What somebody who was there wrote about a result."""

from django.db import models
from django.utils import timezone

from companion.models.campaign import Player, Result


class WriteUp(models.Model):
    """It is no part of a book, since no figure follows from it."""

    result = models.OneToOneField(Result, models.CASCADE, related_name="write_up")
    text = models.TextField()
    player = models.ForeignKey(
        Player, models.SET_NULL, null=True, blank=True, related_name="+", help_text="Who last saved it, if a player."
    )
    organiser = models.CharField(max_length=150, blank=True, help_text="Who last saved it, if an organiser.")
    saved = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The write-up of result {self.result_id}"
