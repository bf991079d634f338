from companion.models.aircraft import Aircraft, Marker, Score, Track, TurnRecord
from companion.models.campaign import (
    Assignment,
    Campaign,
    Fixture,
    LedgerEntry,
    Pilot,
    PilotAlias,
    Player,
    PlayerAlias,
    Result,
    Sortie,
    TableName,
)
from companion.models.claims import Claim, ClaimedSortie, ClaimVersion, DismissedGame
from companion.models.club import AircraftType, ChartEdit, Club, Invitation, SwitchDefault
from companion.models.former import FormerVersion
from companion.models.game import Game, JoinAttempt, Phone, Seat
from companion.models.league import Enrolment, Pairing, PlayerPhone, Round
from companion.models.library import ClubMission
from companion.models.log import LogEntry
from companion.models.revision import LedgerRevision
from companion.models.staging import Staging
from companion.models.write_up import WriteUp

__all__ = [
    "Aircraft",
    "AircraftType",
    "Assignment",
    "Campaign",
    "ChartEdit",
    "Claim",
    "ClaimVersion",
    "ClaimedSortie",
    "Club",
    "ClubMission",
    "DismissedGame",
    "Enrolment",
    "Fixture",
    "FormerVersion",
    "Game",
    "Invitation",
    "JoinAttempt",
    "LedgerEntry",
    "LedgerRevision",
    "LogEntry",
    "Marker",
    "Pairing",
    "Phone",
    "Pilot",
    "PilotAlias",
    "Player",
    "PlayerAlias",
    "PlayerPhone",
    "Result",
    "Round",
    "Score",
    "Seat",
    "Sortie",
    "Staging",
    "SwitchDefault",
    "TableName",
    "Track",
    "TurnRecord",
    "WriteUp",
]
