"""The club's library: the missions that it keeps, and the drafts and offers on their way there.

A draft may have faults. An offer and a kept mission never do, so a kept one is edited as a draft that replaces it.
"""

import json
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.text import slugify

from companion.models import Club, ClubMission
from companion.models.game import new_game_id
from companion.play.club_charts import club_charts
from companion.play.plain import plain_mission, read_mission
from companion.play.setup import entry_options
from companion.play.writing import writing
from companion.routes import is_served
from companion.rules import mission_check, own_types
from companion.rules.mission_limits import LONGEST_KEY, LONGEST_TITLE, Fault, excesses
from companion.rules.missions import Mission
from companion.rules.refusals import Refusal
from companion.rulesets import RULESETS
from companion.rulesets.base import RuleSet
from companion.rulesets.design.beginnings import is_untitled

DRAFT, OFFERED, KEPT = ClubMission.State.DRAFT, ClubMission.State.OFFERED, ClubMission.State.KEPT
# Drafts count offers too. The totals are of the whole club, and that of drafts is of players' only.
MOST_DRAFTS_EACH, MOST_OFFERS_EACH = 20, 5
MOST_DRAFTS, MOST_OFFERS, MOST_KEPT = 500, 50, 300
# Every game of it stores a copy, and its file must stay under 1 MB when it is laid out for reading.
MOST_CHARACTERS = 100_000


class Owner(NamedTuple):
    """Who is designing: a phone by its digest, and the organiser, if any, who is signed in on it."""

    phone: str = ""
    organiser: str = ""


def mission_of(stored: ClubMission) -> Mission:
    return read_mission(stored.document, RULESETS[stored.rules].rulebook)


def find(ruleset: RuleSet, key: str) -> Mission | None:
    """Any mission that can be played. A draft's key cannot be guessed, so knowing it is leave to play it."""
    if key in ruleset.mission:
        return ruleset.mission[key]
    stored = known_as(ruleset, key)
    return mission_of(stored) if stored and stored.sound else None


def known_as(ruleset: RuleSet, key: str) -> ClubMission | None:
    """A kept mission still answers to its draft's key, for the pages and links that were made before it was kept."""
    # A database may refuse to look for what is no key, such as a NUL.
    if not key or not key.isprintable():
        return None
    return _of(ruleset).filter(key=key).first() or _of(ruleset).filter(designed_as=key).first()


def kept(ruleset: RuleSet | None = None) -> QuerySet[ClubMission]:
    return _of(ruleset).filter(state=KEPT).order_by("title", "key")


def titles(ruleset: RuleSet) -> list[str]:
    """The titles of the built-in missions and of the club's."""
    return [*(mission.title for mission in ruleset.missions), *kept(ruleset).values_list("title", flat=True)]


def offers() -> QuerySet[ClubMission]:
    return ClubMission.objects.filter(state=OFFERED).order_by("changed")


def designs(owner: Owner, ruleset: RuleSet | None = None) -> QuerySet[ClubMission]:
    """The owner's drafts and offers, the latest first."""
    theirs = Q(pk__in=[])
    if owner.phone:
        theirs |= Q(phone=owner.phone, organiser="")
    if owner.organiser:
        theirs |= Q(organiser=owner.organiser)
    return drafts_and_offers(ruleset).filter(theirs).order_by("-changed")


def drafts_and_offers(ruleset: RuleSet | None = None) -> QuerySet[ClubMission]:
    return _of(ruleset).exclude(state=KEPT)


def _of(ruleset: RuleSet | None) -> QuerySet[ClubMission]:
    return ClubMission.objects.filter(rules=ruleset.key) if ruleset else ClubMission.objects.all()


def faults(ruleset: RuleSet, mission: Mission) -> list[Fault]:
    """The mission's faults by the club's charts, with any option that the set-up page would not take."""
    charts = club_charts(ruleset)
    if found := _excesses(ruleset, mission) or mission_check.faults(ruleset.rulebook, mission, charts):
        return found
    charts = own_types.charts_for(mission, charts)
    for at, entry in enumerate(mission.forces):
        try:
            entry_options(ruleset, mission, charts, entry)
        except Refusal as refused:
            found.append(Fault(("forces", at, "options"), str(refused)))
    return found


def _excesses(ruleset: RuleSet, mission: Mission) -> list[Fault]:
    if found := list(excesses(mission)):
        return found
    size = len(json.dumps(plain_mission(mission, ruleset.rulebook), ensure_ascii=False, separators=(",", ":")))
    too_large = Fault((), f"A mission may come to {MOST_CHARACTERS:,} characters of JSON, and this is {size:,}.")
    return [too_large] if size > MOST_CHARACTERS else []


def new_draft(ruleset: RuleSet, mission: Mission, owner: Owner, replaces: str = "") -> ClubMission:
    """Store a draft under a key of its own. `replaces` is the key of the kept mission that it edits. Raises Refusal."""
    if not any(owner):
        raise Refusal("A draft is kept for your phone by a cookie. Allow cookies, reload the page and try again.")
    draft = ClubMission(rules=ruleset.key, key=f"design-{new_game_id()}", replaces=replaces, **owner._asdict())
    _fill(draft, mission)
    with writing():
        _lock()
        if designs(owner).count() >= MOST_DRAFTS_EACH:
            raise Refusal(f"You have {MOST_DRAFTS_EACH} designs already. Delete one in the library first.")
        if not owner.organiser and players_designs().count() >= MOST_DRAFTS:
            raise Refusal(f"The club holds {MOST_DRAFTS} drafts, which is its limit. An organiser can clear old ones.")
        draft.save(force_insert=True)
    return draft


def kept_in_words() -> str:
    return "kept for the club" if is_served("club") else "kept in the library"


def players_designs() -> QuerySet[ClubMission]:
    return drafts_and_offers().filter(organiser="")


def save_draft(draft: ClubMission, mission: Mission) -> ClubMission:
    """Store a change, faults and all. It takes back an offer, so that what is kept is what an organiser read."""
    draft.previous = draft.document
    _fill(draft, mission)
    with writing():
        _as_it_stands(draft, DRAFT, OFFERED)
        draft.state, draft.declined = DRAFT, False
        draft.save()
    return draft


def as_stored(ruleset: RuleSet, mission: Mission) -> Mission:
    """The mission marked as a club's, with the types that it needs."""
    return own_types.carrying(replace(mission, club=True), club_charts(ruleset))


def _fill(stored: ClubMission, mission: Mission) -> None:
    ruleset = RULESETS[stored.rules]
    mission = as_stored(ruleset, replace(mission, key=stored.key))
    if found := _excesses(ruleset, mission):
        raise Refusal(str(found[0]))
    stored.title, stored.document = mission.title[:LONGEST_TITLE], plain_mission(mission, ruleset.rulebook)
    stored.sound, stored.changed = not faults(ruleset, mission), timezone.now()


def _lock() -> None:
    """Make the library's writers take turns, so that its caps and keys hold."""
    Club.objects.select_for_update().get_or_create(pk=1)


def _as_it_stands(stored: ClubMission, *states: str) -> ClubMission:
    _lock()
    fresh = ClubMission.objects.filter(pk=stored.pk, state__in=states).first()
    if fresh is None:
        raise Refusal("That mission has just been kept, taken back or deleted. Look in the library.")
    return fresh


def _check_ready(stored: ClubMission) -> None:
    if is_untitled(stored.title):
        who = "the club" if is_served("club") else "you"
        raise Refusal(f"Give the mission a title first, so that {who} can tell it from others.")
    if found := faults(RULESETS[stored.rules], mission_of(stored)):
        raise Refusal(f"{stored.title or 'That mission'} is not ready. {found[0]}")


def offer(draft: ClubMission) -> None:
    """Put a draft before the organisers. Raises Refusal."""
    with writing():
        draft = _as_it_stands(draft, DRAFT, OFFERED)
        _check_ready(draft)
        others = offers().exclude(pk=draft.pk)
        if others.filter(phone=draft.phone).count() >= MOST_OFFERS_EACH:
            raise Refusal(f"You have {MOST_OFFERS_EACH} offers waiting. Take one back, or wait for an organiser.")
        if others.count() >= MOST_OFFERS:
            raise Refusal(f"{MOST_OFFERS} offers are waiting for an organiser. Your draft is safe: offer it later.")
        draft.state, draft.declined = OFFERED, False
        draft.save()


def take_back(offered: ClubMission, declined: bool = False) -> None:
    """Make an offer its designer's draft again."""
    with writing():
        ClubMission.objects.filter(pk=offered.pk, state=OFFERED).update(state=DRAFT, declined=declined)


def keep(design: ClubMission) -> ClubMission:
    """Keep a draft or an offer for the club, under a key made from its title or that of the mission it edits."""
    with writing():
        design = _as_it_stands(design, design.state)
        if design.state == KEPT:
            return design
        _check_ready(design)
        ruleset = RULESETS[design.rules]
        key = design.replaces or free_key(ruleset, design.title)
        mission = replace(mission_of(design), key=key)
        ClubMission.objects.filter(pk=design.pk).delete()
        stored = add(ruleset, mission, replacing=True)
        stored.designed_as = design.key
        stored.save(update_fields=["designed_as"])
        return stored


def key_for(title: str) -> str:
    """A key that reads like the title, with room left for a number."""
    return slugify(title)[: LONGEST_KEY - 4].strip("-_") or "mission"


def free_key(ruleset: RuleSet, title: str) -> str:
    stem = key_for(title)
    taken = {*ruleset.mission, *_of(ruleset).values_list("key", flat=True)}
    return next(key for number in count(1) if (key := stem if number == 1 else f"{stem}-{number}") not in taken)


def replaced_by(ruleset: RuleSet, mission: Mission) -> ClubMission | None:
    """The kept mission that has this one's key, if any. Raises Refusal if the key is one that cannot be had."""
    stored = _of(ruleset).filter(key=mission.key).first()
    if mission.key in ruleset.mission or (stored and stored.state != KEPT):
        holder = "somebody's draft" if stored else "a built-in mission"
        raise Refusal(f"The key “{mission.key}” is that of {holder}, which cannot be replaced. Change the file's key.")
    return stored


def add(ruleset: RuleSet, mission: Mission, replacing: bool = False) -> ClubMission:
    """Keep a mission that has no faults under its own key. Raises Refusal."""
    with writing():
        _lock()
        stored = replaced_by(ruleset, mission)
        if stored and not replacing:
            keeper = "The club" if is_served("club") else "The library"
            raise Refusal(f"{keeper} already has a mission with the key “{mission.key}”: {stored.title}.")
        if not stored and kept().count() >= MOST_KEPT:
            raise Refusal(f"The library holds {MOST_KEPT} missions, which is its limit. Delete one first.")
        stored = stored or ClubMission(rules=ruleset.key, key=mission.key, state=KEPT)
        _fill(stored, mission)
        stored.save()
    return stored


def add_copy(ruleset: RuleSet, mission: Mission) -> ClubMission:
    """Keep a mission under a key that is free, whatever its own."""
    with writing():
        _lock()
        return add(ruleset, replace(mission, key=free_key(ruleset, mission.title)))


def kept_already(ruleset: RuleSet, mission: Mission, under_any_key: bool = False) -> ClubMission | None:
    """The kept mission that is just this one."""
    for stored in kept(ruleset).filter(title=mission.title):
        if mission_of(stored) == (replace(mission, key=stored.key) if under_any_key else mission):
            return stored
    return None


def delete(stored: ClubMission) -> None:
    with writing():
        ClubMission.objects.filter(pk=stored.pk).delete()
        # An edit of it becomes a mission of its own, and cannot overwrite a later one that takes the key.
        ClubMission.objects.filter(rules=stored.rules, replaces=stored.key).update(replaces="")
