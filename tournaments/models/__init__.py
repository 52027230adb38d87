"""The tables of festivals, tournaments and people, with the write lock and the trial of a write."""

from tournaments.models.access import ApiToken, Invitation, Role, SignInLink, Staff, Volunteer
from tournaments.models.entrants import Application, AvoidedPair, Entrant, Member, SitOut
from tournaments.models.festival import Announcement, Festival, Job, LogEntry, Organisation, SentForm
from tournaments.models.live import LiveGame
from tournaments.models.people import Leftover, Person
from tournaments.models.photos import Photo, PhotoImage
from tournaments.models.results import Result, Submission
from tournaments.models.rounds import Pairing, Round, Seat
from tournaments.models.tournament import Category, Logo, Prize, StartTime, Tournament

__all__ = [
    "Announcement",
    "ApiToken",
    "Application",
    "AvoidedPair",
    "Category",
    "Entrant",
    "Festival",
    "Invitation",
    "Job",
    "Leftover",
    "LiveGame",
    "LogEntry",
    "Logo",
    "Member",
    "Organisation",
    "Pairing",
    "Person",
    "Photo",
    "PhotoImage",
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
    "Volunteer",
]
