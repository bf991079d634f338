"""Changing a season's points, tie-breaks and length."""

from companion.ledger.campaigns import changing
from companion.ledger.league.points import TIE_BREAKS, Points
from companion.models import Campaign
from companion.rules.refusals import Refusal


def set_points(campaign: Campaign, points: Points, rounds_planned: int) -> None:
    if not points.win > points.loss or not points.win >= points.draw >= points.loss:
        raise Refusal("A win must be worth more than a loss, and a draw no more than a win and no less than a loss.")
    for key in points.tie_breaks:
        if points.tie_breaks.count(key) > 1:
            raise Refusal(f"Two of the tie-breaks are {TIE_BREAKS[key]}. Choose each only once.")
    with changing(campaign) as book:
        if 0 < rounds_planned < len(book.rounds):
            raise Refusal(f"{len(book.rounds)} rounds have been drawn, so the season cannot have fewer.")
        Campaign.objects.filter(pk=campaign.pk).update(
            win_points=points.win,
            draw_points=points.draw,
            loss_points=points.loss,
            bye_points=points.bye,
            tie_breaks=" ".join(points.tie_breaks),
            rounds_planned=rounds_planned,
        )
