"""What results were before they were corrected."""

from django.db import models

from companion.models.campaign import Result


class FormerVersion(models.Model):
    """Enough of a result, as it stood before a correction, to know it in a results file from that time."""

    result = models.ForeignKey(Result, models.CASCADE, related_name="former_versions")
    date = models.DateField()
    title = models.CharField(max_length=120)
    number = models.PositiveSmallIntegerField()
    stage = models.PositiveSmallIntegerField()
    players = models.JSONField(default=list, help_text="The keys of its players' names.")
    skill_points = models.JSONField(default=dict, help_text="What kills and fate earned, by the key of the call sign.")

    def __str__(self) -> str:
        return f"{self.title} of {self.date}"
