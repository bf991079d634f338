from companion.models.aircraft import Aircraft, Marker, Score, Track, TurnRecord
from companion.models.club import AircraftType, ChartEdit, Club, Invitation, SwitchDefault
from companion.models.game import Game, JoinAttempt, Phone, Seat
from companion.models.log import LogEntry

__all__ = [
    "Aircraft",
    "AircraftType",
    "ChartEdit",
    "Club",
    "Game",
    "Invitation",
    "JoinAttempt",
    "LogEntry",
    "Marker",
    "Phone",
    "Score",
    "Seat",
    "SwitchDefault",
    "Track",
    "TurnRecord",
]
