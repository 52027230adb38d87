"""A tournament's own dictionary: an uploaded list, and words accepted or refused one by one."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.file_messages import in_words
from games.files.problems import RejectedFile
from games.lexicon import SortedWords, as_tiles
from games.lexicon.grammar import is_playable
from games.lexicon.word_lists import UnreadLines, read_word_list
from games.models import WordList
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Result, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.setup.rule_book import UNKNOWN_LIST, word_list_digest
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.results import rechecks
from tournaments.services.writing import Actor, Change, changing
from tournaments.text import tidy
from tournaments.wording import labels

WORDS_RECHECKED_AT_ONCE = 100
FEWEST_WORDS_OF_A_DICTIONARY = 10_000
BAD_LISTS = {
    "too-large": _("A word list may be %(limit)s MB at most."),
    "unreadable": _(
        "This is not a text file or a workbook. Save the list as plain text, with one word a line."
    ),
    "open-quote": _("a quote is not closed, which hides the next words."),
    "not-a-list": _("This looks like prose, not a list. Save the list with one word a line."),
    "no-words": _("This file holds no word of 3 to 9 letters."),
}


def upload_list(actor: Actor, tournament: Tournament, name: str, data: bytes, *, replaces: bool) -> None:
    actor.require(Role.ORGANISER, tournament.festival_id)
    load_list(actor, tournament, name, *words_in(data), replaces=replaces)


def words_in(data: bytes) -> tuple[SortedWords, UnreadLines]:
    unread = UnreadLines()
    try:
        return read_word_list(data, unread), unread
    except RejectedFile as rejected:
        message = in_words(rejected.problems[0], BAD_LISTS)
        raise Refusal(RefusalCode.BAD_WORD_LIST, message, field="file") from None


def load_list(
    actor: Actor,
    tournament: Tournament,
    name: str,
    words: SortedWords,
    unread: UnreadLines,
    *,
    replaces: bool,
) -> None:
    """Make these words the tournament's list. The desk is asked if that looks like a mistake."""
    word_list = sheets.packed_word_list(tidy(name)[: limits.NAME], words)
    with changing(actor, tournament) as change:
        if unread.count:
            change.foretell(_lines_left_out(word_list, unread))
        replaces = _whether_it_replaces(change, tournament, word_list, replaces)
        sheets.save_word_list(word_list)
        _use(change, tournament, word_list.pk, replaces)
        change.log(LogEvent.WORDS_UPLOADED, name=word_list.name, count=word_list.size)


def remove_list(actor: Actor, tournament: Tournament) -> None:
    """Go back to the default dictionary, from a list that was loaded or is missing."""
    with changing(actor, tournament) as change:
        if tournament.word_list_id or tournament.missing_word_list:
            _use(change, tournament, None, replaces=False)
            change.log(LogEvent.WORDS_REMOVED)


def expect_list(tournament: Tournament, digest: str, *, replaces: bool) -> None:
    """Note that an imported tournament was played with a word list that its file does not hold.

    `digest` identifies that list, or is empty if the file does not say. A list that the tournament already
    has stays, unless it is known to be a different one.
    """
    old = tournament.word_list_id
    if not digest and (old or tournament.missing_word_list):
        return
    if not (old and digest == word_list_digest(tournament)):
        tournament.word_list_id, tournament.missing_word_list = None, digest or UNKNOWN_LIST
    tournament.word_list_replaces = replaces
    tournament.save(update_fields=["word_list", "word_list_replaces", "missing_word_list"])
    delete_if_unused(old)


def recheck_what_awaited_the_list(change: Change, tournament: Tournament) -> None:
    """Recheck an imported tournament if its word list is here, and some sheets were typed without it."""
    if not tournament.missing_word_list and _stop_awaiting_the_list(tournament):
        rechecks.start_recheck(change)


def delete_if_unused(word_list_id: int | None) -> None:
    """Delete a word list unless a tournament still uses it. A copied tournament shares its original's."""
    if word_list_id and not Tournament.objects.filter(word_list=word_list_id).exists():
        sheets.delete_word_lists([word_list_id])


def accept_words(actor: Actor, tournament: Tournament, words: Iterable[str]) -> None:
    """Add words to those that the whole tournament accepts."""
    with changing(actor, tournament, Role.REFEREE):
        new = _playable(words, "accepted")
        accepted, refused = {*tournament.accepted_words, *new}, set(tournament.refused_words) - new
        set_words(actor, tournament, accepted=accepted, refused=refused)


def set_words(
    actor: Actor, tournament: Tournament, *, accepted: Iterable[str], refused: Iterable[str]
) -> None:
    with changing(actor, tournament, Role.REFEREE) as change:
        allowed, barred = _playable(accepted, "accepted"), _playable(refused, "refused")
        if both := sorted(allowed & barred):
            message = _("Both accepted and refused: %(words)s.") % {"words": labels.listed(both)}
            raise Refusal(RefusalCode.INVALID, message, field="refused")
        was_allowed, was_barred = set(tournament.accepted_words), set(tournament.refused_words)
        forgotten = (was_allowed | was_barred) - allowed - barred
        for event, words in (
            (LogEvent.WORDS_ACCEPTED, allowed - was_allowed),
            (LogEvent.WORDS_REFUSED, barred - was_barred),
            (LogEvent.WORDS_FORGOTTEN, forgotten),
        ):
            if words:
                change.log(event, words=sorted(words))
        if change.log_entries:
            tournament.accepted_words, tournament.refused_words = sorted(allowed), sorted(barred)
            tournament.save(update_fields=["accepted_words", "refused_words"])
            moved = (allowed ^ was_allowed) | (barred ^ was_barred)
            rechecks.start_recheck(change, moved if len(moved) <= WORDS_RECHECKED_AT_ONCE else ())


def _lines_left_out(word_list: WordList, unread: UnreadLines) -> Consequence:
    sentence = _(
        "Words read: %(words)s. Lines left out, in whole or in part: %(count)s, starting with %(lines)s. "
        "If they hold words to allow, go back and save the list with one word a line."
    )
    lines = [_("“%(text)s” (line %(row)s)") % {"text": tidy(text), "row": row} for row, text in unread.first]
    values = {"words": word_list.size, "count": unread.count, "lines": labels.listed(lines)}
    return Consequence(("unread-lines", word_list.digest), sentence % values)


def _whether_it_replaces(change: Change, tournament: Tournament, word_list: WordList, wished: bool) -> bool:
    """Decide whether a list takes the default dictionary's place, and foretell what is doubtful about it."""
    if tournament.missing_word_list == word_list.digest:
        return tournament.word_list_replaces
    if tournament.missing_word_list not in ("", UNKNOWN_LIST):
        sentence = _(
            "This is not the list with which the tournament was played. Its sheets will be rechecked with it."
        )
        change.foretell(Consequence(("other-word-list", word_list.digest), str(sentence)))
    if not wished or word_list.size >= FEWEST_WORDS_OF_A_DICTIONARY or change.was_answered("answer_replace"):
        return wished
    sentence = _(
        "This list is too short to be a whole dictionary (words: %(count)s), "
        "so it will be added to the default one. In its place, it would have every other word queried."
    )
    alternative = "answer_replace", str(_("Go on, but allow only these words"))
    change.foretell(
        Consequence(("short-word-list", word_list.digest), sentence % {"count": word_list.size}, alternative)
    )
    # A program is refused instead, unless it has accepted the consequences.
    return not change.actor.press


def _playable(words: Iterable[str], field: str) -> set[str]:
    folded = {as_tiles(word).strip() for word in words}
    if wrong := sorted(word for word in folded if not is_playable(word)):
        message = _("Not a word of 3 to 9 letters: %(words)s.") % {"words": tidy(labels.listed(wrong))}
        raise Refusal(RefusalCode.INVALID, message, field=field)
    if len(folded) > limits.OWN_WORDS:
        too_many = _("At most %(limit)s words can be listed here. Upload a file for more.")
        raise Refusal(RefusalCode.LIMIT, too_many % {"limit": limits.OWN_WORDS}, field=field)
    return folded


def _use(change: Change, tournament: Tournament, word_list_id: int | None, replaces: bool) -> None:
    old = tournament.word_list_id
    tournament.word_list_id, tournament.word_list_replaces = word_list_id, replaces
    tournament.missing_word_list = ""
    tournament.save(update_fields=["word_list", "word_list_replaces", "missing_word_list"])
    delete_if_unused(old)
    _stop_awaiting_the_list(tournament)
    rechecks.start_recheck(change)


def _stop_awaiting_the_list(tournament: Tournament) -> bool:
    """Clear the mark on the sheets that awaited the word list, and return whether there were any."""
    waiting = Result.objects.filter(pairing__round__tournament=tournament, sheet__awaits_word_list=True)
    sheets.stop_awaiting_word_list(ids := list(waiting.values_list("sheet", flat=True)))
    return bool(ids)
