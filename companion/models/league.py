"""Who is enrolled, and who is drawn against whom. Which result settles a pairing is worked out, and never stored."""

from django.db import models
from django.urls import reverse

from companion.models.campaign import Campaign, Player
from companion.models.game import Game, new_token


class Enrolment(models.Model):
    """A player who has a personal link and, in a season, a place in its draws."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="enrolment")
    key = models.CharField(max_length=32, unique=True, default=new_token, help_text="The secret of the personal link.")
    team = models.CharField(max_length=60, blank=True, help_text="The name of their team in a season, if any.")
    dropped_out = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"The enrolment of player {self.player_id}"

    def get_absolute_url(self) -> str:
        """Return the personal link: any browser that opens it becomes this player's."""
        return reverse("personal-link", args=[self.key])


class PlayerPhone(models.Model):
    """A browser that has opened a personal link. As for a seat, only a digest of its cookie is kept."""

    enrolment = models.ForeignKey(Enrolment, models.CASCADE, related_name="phones")
    digest = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "enrolment"], name="one_link_to_a_phone")]

    def __str__(self) -> str:
        return f"A phone of enrolment {self.enrolment_id}"


class Round(models.Model):
    class Method(models.TextChoices):
        SWISS = "swiss", "Swiss"
        ROUND_ROBIN = "round-robin", "Round robin"
        BY_HAND = "by-hand", "By hand"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    method = models.CharField(max_length=12, choices=Method)
    date = models.DateField(null=True, blank=True)
    rules = models.CharField(max_length=20, blank=True, help_text="Empty if the players choose what to play.")
    mission = models.CharField(max_length=40, blank=True)
    # Copies, so that a page of rounds reads no mission, and outlasts a deleted one.
    title = models.CharField(max_length=120, blank=True)
    first_side = models.CharField(max_length=60, blank=True)
    second_side = models.CharField(max_length=60, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_round_to_a_number")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Pairing(models.Model):
    """Two players at a table. `player` takes the mission's first side. With no opponent it is a bye."""

    class Walkover(models.TextChoices):
        """Who has the points of a game that will not be played. A result overrules it."""

        PLAYER = "player"
        OPPONENT = "opponent"
        NEITHER = "neither"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty for a bye.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    opponent = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    after_result = models.BigIntegerField(default=0, help_text="The newest result when drawn. Only later ones settle.")
    walkover = models.CharField(max_length=10, choices=Walkover, blank=True)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"Table {self.table}" if self.opponent_id else "A bye"
