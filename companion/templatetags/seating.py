"""What the board and the Players page say about seats, beyond what a seat itself holds."""

from django import template

from companion.rules import bandits
from companion.rules.pieces import Seat
from companion.rules.table import Table
from companion.views.naming import remembered_name

register = template.Library()
register.filter(remembered_name)
register.filter("bandit_seats", bandits.seats)
register.filter("dice_awaited", bandits.dice_awaited)


@register.filter
def grade_in(seat: Seat, view: Table) -> str:
    return bandits.grade_of(view, seat.number)
