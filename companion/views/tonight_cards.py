"""What the home page tells a player of each of their campaigns."""

from dataclasses import dataclass

from django.http import HttpRequest

from companion.ledger.league.schedule import Meeting, schedule_of
from companion.ledger.records import Book
from companion.ledger.shelf import shared_book
from companion.models import Campaign, Game, Player
from companion.views.campaigns.identity import players_asking


@dataclass(frozen=True)
class Card:
    book: Book
    player: Player
    # The player's earliest open pairing that nobody has reported, and their bye in the round being played.
    meeting: Meeting | None
    bye: Meeting | None
    # The open pairing's game, once it has one.
    game: Game | None

    @property
    def campaign(self) -> Campaign:
        return self.book.campaign

    @property
    def opponent(self) -> Player | None:
        return self.meeting.against(self.player.pk) if self.meeting else None

    @property
    def side(self) -> str:
        """The player's side in the round's mission; empty if another is being played."""
        if self.meeting is None or (self.game and self.game.title != self.meeting.round.title):
            return ""
        return self.meeting.side_of(self.player.pk)

    @property
    def title(self) -> str:
        """What is to be played; empty while the players have yet to choose."""
        if self.game:
            return self.game.title
        return self.meeting.round.title if self.meeting else ""

    @property
    def dropped_out(self) -> bool:
        enrolment = self.book.enrolments.get(self.player.pk)
        return enrolment is not None and enrolment.dropped_out

    @property
    def latest(self) -> Meeting | None:
        """The player's last pairing, for a card with none to play."""
        meetings = schedule_of(self.book).meetings_of(self.player.pk)
        return meetings[-1] if meetings else None


def cards_for(request: HttpRequest) -> list[Card]:
    """A card for each campaign of this phone's player, those with a game to play first."""
    cards = [_card(shared_book(player.campaign), player) for player in players_asking(request)]
    return sorted(cards, key=lambda card: card.meeting is None)


def _card(book: Book, player: Player) -> Card:
    schedule = schedule_of(book)
    meeting = next((each for each in schedule.meetings_of(player.pk) if each.is_open and not each.reported), None)
    game_id = meeting.game_id if meeting else None
    game = Game.objects.filter(pk=game_id).only("title", "turn", "over").first() if game_id else None
    return Card(book=book, player=player, meeting=meeting, bye=schedule.bye_for(player.pk), game=game)
