from companion.models.aircraft import Aircraft, Marker, Score, Track, TurnRecord
from companion.models.campaign import Assignment, Campaign, Fixture, LedgerEntry, Pilot, Player, Result, Sortie
from companion.models.club import AircraftType, ChartEdit, Club, Invitation, SwitchDefault
from companion.models.game import Game, JoinAttempt, Phone, Seat
from companion.models.log import LogEntry

__all__ = [
    "Aircraft",
    "AircraftType",
    "Assignment",
    "Campaign",
    "ChartEdit",
    "Club",
    "Fixture",
    "Game",
    "Invitation",
    "JoinAttempt",
    "LedgerEntry",
    "LogEntry",
    "Marker",
    "Phone",
    "Pilot",
    "Player",
    "Result",
    "Score",
    "Seat",
    "Sortie",
    "SwitchDefault",
    "Track",
    "TurnRecord",
]
