from tournaments.models.access import ApiToken, Invitation, Role, SignInLink, Staff
from tournaments.models.entrants import AvoidedPair, Entrant, Member, Player, SitOut
from tournaments.models.festival import Announcement, Festival, Job, LogEntry, SentForm
from tournaments.models.results import Result, Submission
from tournaments.models.rounds import Pairing, Round, Seat
from tournaments.models.tournament import Prize, StartTime, Tournament

__all__ = [
    "Announcement",
    "ApiToken",
    "AvoidedPair",
    "Entrant",
    "Festival",
    "Invitation",
    "Job",
    "LogEntry",
    "Member",
    "Pairing",
    "Player",
    "Prize",
    "Result",
    "Role",
    "Round",
    "Seat",
    "SentForm",
    "SignInLink",
    "SitOut",
    "Staff",
    "StartTime",
    "Submission",
    "Tournament",
]
