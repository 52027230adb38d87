"""Adding a tournament from its file, or bringing it up to date."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.models import Scoresheet
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.models import Festival, Organisation, Role, Tournament
from tournaments.models.lock import is_on_trial, write_lock
from tournaments.models.log_events import LogEvent
from tournaments.models.trials import trial
from tournaments.runtime.long_work import WorkStep, begin
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.evidence import carried_evidence
from tournaments.selectors.people.known import by_surname
from tournaments.selectors.state import State
from tournaments.services.entrants.applications import possible_applicants
from tournaments.services.people.leaving import letting_go
from tournaments.services.people.questions import Answers, PersonQuestion
from tournaments.services.results import evidence_elsewhere
from tournaments.services.setup import word_lists
from tournaments.services.setup.tournaments import create_festival, name_on_joining, unused_slug
from tournaments.services.writing import Actor, Change, changing, changing_festival
from tournaments.transfer.imports import file_checks
from tournaments.transfer.imports.file_history import FileHistory, changed_results, cut_short, replaced_draft
from tournaments.transfer.imports.file_payments import FilePayments
from tournaments.transfer.imports.file_people import FilePeople
from tournaments.transfer.imports.file_rows import FileRows
from tournaments.transfer.tournament_file.coherence import require_coherent
from tournaments.transfer.tournament_file.reading import read_contents
from tournaments.transfer.tournament_file.tables import FileContents
from tournaments.transfer.tournament_file.writing import contents_of


@dataclass(frozen=True)
class TournamentFile:
    """A file that has been checked. It can be added any number of times."""

    contents: FileContents
    sheets: Mapping[int, Scoresheet]
    warnings: list[str]


@dataclass(frozen=True)
class AddedTournament:
    """What adding a file did or, after a dry run, would do.

    `losses` describe what is here and not in the file. `corrections` are the results that a newer file
    changes.
    """

    tournament: Tournament
    is_update: bool
    summary: str
    warnings: list[str] = field(default_factory=list)
    is_unchanged: bool = False
    matched: list[str] = field(default_factory=list)
    newcomers: list[str] = field(default_factory=list)
    questions: list[PersonQuestion] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    # A digest of the losses. Passed to `add_tournament` as `agreed`, it allows these and no later ones.
    agreement: str = ""


class WouldLose(Refusal):
    def __init__(self, added: AddedTournament) -> None:
        lead = _(
            "This file is older than the tournament here, or lacks changes made here. These would be lost:"
        )
        super().__init__(RefusalCode.HAS_CONSEQUENCES, "\n".join([lead, *added.losses]))
        self.added = added


def read_tournament_file(data: bytes) -> TournamentFile:
    """Check a file whole, without the database, or refuse it with the cause."""
    begin(WorkStep.READING)
    require_coherent(contents := read_contents(data))
    sheets = file_checks.judged_sheets(contents, file_checks.checked_settings(contents))
    return TournamentFile(contents, sheets, file_checks.leave_out_an_unusable_logo(contents))


def add_tournament(
    actor: Actor,
    file: TournamentFile,
    *,
    organisation: Organisation | None = None,
    festival: Festival | None = None,
    overwrite: bool = False,
    agreed: str = "",
    answers: Answers | None = None,
    dry_run: bool = False,
) -> AddedTournament:
    """Add the tournament, in a festival of its own unless one is given, or update it where it is.

    If changes made here would be lost, raises `WouldLose`, unless they are `agreed` to or `overwrite` is
    set. A dry run only lists them.
    A question about a person that has no answer makes a new person or keeps what is known, with a warning.
    """
    # The file's losses are asked about as a whole, and a second click finds nothing left to change.
    actor = replace(actor, press=None, guard=None)
    begin(WorkStep.COMPARING)
    here = Tournament.objects.filter(uid=file.contents.tournament["uid"])
    with trial(here.first()) if dry_run else write_lock():
        known = _known_tournament(actor, file.contents, organisation)
        tournament = known or _new_tournament(actor, file.contents, organisation, festival)
        with changing(actor, tournament, even_closed=True) as change:
            added = _write(change, tournament, file, answers or Answers(), is_update=bool(known))
            if added.losses and not (overwrite or dry_run or agreed == added.agreement):
                raise WouldLose(added)
        tournament.refresh_from_db()
        if added.is_unchanged:
            transaction.set_rollback(True)
    if known and (dry_run or added.is_unchanged):
        known.refresh_from_db()
    return added


def _known_tournament(
    actor: Actor, contents: FileContents, organisation: Organisation | None
) -> Tournament | None:
    known = Tournament.objects.filter(uid=contents.tournament["uid"]).select_related("festival").first()
    if known and actor.role(known.festival_id) != Role.ORGANISER:
        message = _("This tournament is already on this site, and only its organisers can update it.")
        raise Refusal(RefusalCode.NOT_ALLOWED, message)
    if known and organisation and known.festival.organisation_id != organisation.pk:
        raise Refusal(RefusalCode.INVALID, _("This tournament is already on this site, for another club."))
    return known


def _new_tournament(
    actor: Actor, contents: FileContents, organisation: Organisation | None, festival: Festival | None
) -> Tournament:
    own, slug = contents.tournament, contents.tournament["slug"]
    if Tournament.objects.filter(slug=slug).exists():
        slug = unused_slug(Tournament, slug)
    try:
        if festival:
            with changing_festival(actor, festival.pk) as change:
                name_on_joining(change, festival)
        festival = festival or create_festival(
            actor,
            own["name"],
            slug=slug,
            organisation=organisation,
            listed=own["is_listed"],
            has_own_name=False,
            currency=own["currency"],
        )
        return Tournament.objects.create(festival=festival, uid=own["uid"], slug=slug, name=own["name"])
    except IntegrityError:
        raise Conflict(_("Someone else has just added a tournament. Try again.")) from None


def _write(
    change: Change, tournament: Tournament, file: TournamentFile, answers: Answers, *, is_update: bool
) -> AddedTournament:
    contents, before = file.contents, State(Tournament.objects.get(pk=tournament.pk))
    history = FileHistory(tournament, contents)
    held = contents_of(tournament, with_contacts=True) if is_update and not history.surely_differs else None
    people = FilePeople(change, tournament, contents, history, answers)
    history.keep(people.put_in_here)
    lost, payments = history.lost_sentences(before), FilePayments(before, contents, history)
    begin(WorkStep.COMPARING if is_on_trial.get() else WorkStep.SAVING)
    with letting_go(people.dropped):
        FileRows(tournament, contents, history, people, payments).replace_all(file.sheets)
    people.erase_the_anonymised()
    evidence_elsewhere.forget_what_is_here(tournament)
    after = file_checks.require_showable(tournament)
    lost_sums, replaced_sums = payments.settle(after)
    facts = {
        "name": tournament.name,
        "entrants": len(after.entrants),
        "games": len(after.games) - len(after.missing),
    }
    if held and not (people.has_news or lost) and held == contents_of(tournament, with_contacts=True):
        summary = _("“%(name)s” is already here as it is in this file: nothing changes.") % facts
        return AddedTournament(tournament, True, summary, people.warnings, is_unchanged=True)
    word_lists.recheck_what_awaited_the_list(change, tournament)
    draft = replaced_draft(before, after)
    is_plainly_newer = history.has_news and not lost
    changed = changed_results(before, after)
    results = [] if is_plainly_newer else [*changed.values(), *draft]
    if results or lost or lost_sums:
        change.log(LogEvent.FILE_OVERWROTE)
    else:
        change.log(LogEvent.FILE_UPDATED if is_update else LogEvent.FILE_ADDED)
    if is_update:
        summary = _("Update of “%(name)s”. Entrants: %(entrants)s. Results: %(games)s.")
    else:
        summary = _("New tournament “%(name)s”. Entrants: %(entrants)s. Results: %(games)s.")
    return AddedTournament(
        tournament,
        is_update,
        summary % facts,
        [
            *file.warnings,
            *_warnings(tournament, contents, is_update),
            *(draft if is_plainly_newer else ()),
            *cut_short(replaced_sums),
            *people.warnings,
            *possible_applicants(tournament, _with_new_players(tournament, before)),
        ],
        matched=[*map(str, by_surname({*people.matched} - people.asked_about))],
        newcomers=[*map(str, by_surname({*people.newcomers} - people.asked_about))],
        questions=people.questions,
        corrections=cut_short([*changed.values()]) if is_plainly_newer else [],
        losses=[
            *cut_short(results),
            *cut_short(lost_sums),
            *cut_short([sentence for sentence, game in lost if game not in changed]),
        ],
        agreement=hashlib.sha256(
            repr((results, lost_sums, [one.pk for one in history.lost])).encode()
        ).hexdigest(),
    )


def _with_new_players(tournament: Tournament, before: State) -> Iterator[NewEntrant]:
    played = {one.id for entrant in before.entrants.values() for one in entrant.players}
    for entrant in entries.as_new_entrants(tournament):
        if any(one.person_id not in played for one in entrant.players):
            yield entrant


def _warnings(tournament: Tournament, contents: FileContents, is_update: bool) -> list[str]:
    own, warnings = contents.tournament, []
    if not is_update and tournament.slug != own["slug"]:
        sentence = _("Another tournament has the short name “%(taken)s”, so this one is “%(slug)s”.")
        warnings.append(sentence % {"taken": own["slug"], "slug": tournament.slug})
    if own["currency"] != (currency := tournament.festival.currency) and Prices(tournament).exist:
        sentence = _(
            "The file’s sums are in %(theirs)s. They are not converted, and are shown here in %(ours)s."
        )
        warnings.append(sentence % {"theirs": own["currency"], "ours": currency})
    if tournament.word_list_id and not own["has_word_list"]:
        warnings.append(
            _("The file has only the default dictionary. The word list that was loaded here stays.")
        )
    if tournament.missing_word_list:
        warnings.append(
            _(
                "Its uploaded word list is not in the file. Results and findings stay as they were; "
                "upload the list here before you check any more sheets."
            )
        )
    if tournament.photos_elsewhere or carried_evidence.games_doubted_elsewhere(tournament).exists():
        warnings.append(
            _(
                "Photos or live moves were still to check where this file was made, and are not in it. "
                "Any prize that they could change stays provisional."
            )
        )
    if own["is_rehearsal"]:
        warnings.append(_("This file is of a rehearsal, whose results may have been drawn by lot."))
    return warnings
