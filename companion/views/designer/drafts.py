"""Finding the draft that a request may work on."""

from hashlib import sha256
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.urls import reverse

from companion.models import ClubMission
from companion.play import library
from companion.play.club_charts import club_charts
from companion.rules import own_types
from companion.rules.mission_limits import Fault
from companion.rules.missions import Mission
from companion.rulesets.design import outline
from companion.rulesets.design.words import Words
from companion.views.access import check_may_design, owner, ruleset_or_404


class Draft(NamedTuple):
    stored: ClubMission
    words: Words

    @property
    def url(self) -> str:
        return reverse("design", args=[self.stored.rules, self.stored.key])

    @property
    def stamp(self) -> str:
        """What a button was drawn for, so that a second tap on it does nothing."""
        return digest(self.stored.changed.timestamp())

    def words_for(self, mission: Mission) -> Words:
        return Words(self.words.ruleset, mission, self.words.charts)

    def link(self, line: outline.Line) -> str:
        return f"{self.url}{line.part.key}/" + (f"{line.at}/" if line.at else "")

    def faults(self, mission: Mission) -> list[Fault]:
        return library.faults(self.words.ruleset, mission)


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def draft_or_404(request: HttpRequest, rules: str, key: str) -> Draft:
    check_may_design(request)
    ruleset = ruleset_or_404(rules)
    stored = library.designs(owner(request), ruleset).filter(key=key).first()
    if stored is None and ClubMission.objects.filter(rules=rules, key=key).exists():
        raise PermissionDenied("That is not your draft. Find it in the mission library, and choose Copy and edit.")
    if stored is None and (kept := library.known_as(ruleset, key)):
        raise Http404(f"That draft has been {library.kept_in_words()} as {kept.title}. Find it in the mission library.")
    if stored is None:
        raise Http404(f"That draft has been {library.kept_in_words()}, or deleted. Look in the mission library.")
    mission = library.mission_of(stored)
    return Draft(stored, Words(ruleset, mission, own_types.charts_for(mission, club_charts(ruleset))))
