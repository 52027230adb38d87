"""Tells an entry list's players from its headings, such as "Liste d'attente", and its footers."""

import re
from collections.abc import Iterator

from games.files.problems import FileProblem
from tournaments.identity.entries import EntryStatus
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.entry_details import yes_or_no
from tournaments.transfer.spreadsheets.entry_statuses import says_refunded
from tournaments.transfer.spreadsheets.layout import Layout

_LIST_OF = r"(liste (des? )?|list of )?(joueurs |joueuses |inscriptions |players |entries )?"
_STATUSES = {
    EntryStatus.WAITING: re.compile(
        rf"{_LIST_OF}(((en|sur) (la )?)?liste (d'? ?)?attente|en attente|wait(ing)? ?list|waiting|reserves"
        r"|complementaire|suppleante?s|remplacante?s)\b.*"
    ),
    EntryStatus.CANCELLED: re.compile(
        rf"{_LIST_OF}(annulations?|annulee?s?|desistements?|desinscrite?s|forfaits|excusee?s|absente?s"
        r"|remboursee?s|refunded|cancellations|cancell?ed|withdrawals)"
    ),
    EntryStatus.ENTERED: re.compile(
        rf"{_LIST_OF}(inscrite?s|confirmee?s|participante?s|titulaires|joueurs|joueuses|principale"
        r"|entered|confirmed|players|entrants|main list)"
    ),
}
_GROUP = re.compile(
    r"(dames|messieurs|femmes|hommes|filles|garcons|adultes|jeunes|enfants|poussins|benjamins|cadets|juniors"
    r"|espoirs|seniors?|veterans?|vermeils?|diamants|rubis|debutants|ladies|gentlemen|women|men|adults"
    r"|children|beginners)( \w{1,2})?|(moins|plus) de \d.*|(under|over) \d.*"
    r"|(serie|poule|groupe|categorie|division|tableau|section|group|pool|category) .*"
)
_FOOTER = re.compile(
    r"(liste?|inscriptions?|cloture|fait a|fin de|end of|arretee?|mise? a jour|derniere mise|last updated"
    r"|updated|as of|merci (de|d|a|pour)|thanks?|contact|renseignements)\b\W+\w.*"
    r"|\d+ (inscri|joueu|participant|place|player|entr|equipe|team).*"
    r"|.*\d\d?/\d\d?/\d\d.*|.*(https?://|www\.).*"
)
_DECORATION = re.compile(r"\(.*?\)|^\W+|\W+$")
_TICK_BOXES = {"paid", "withdrawn", "cancelled", "refunded", "waiting"}
WORDS_OF_A_SENTENCE = 8


def records_by_section(
    layout: Layout, problems: list[FileProblem]
) -> Iterator[tuple[int, dict[str, str], EntryStatus]]:
    """Yield each player's row, with the status that the heading above gives: entered, waiting or cancelled.

    Headings and footers are skipped. Any other row of one cell is a player.
    """
    titles = (_status_of(_wording(row.lone_text)) for row in reversed(layout.rows_above))
    status = next(filter(None, titles), EntryStatus.ENTERED)
    lone = {row.number: text for row in layout.rows if (text := row.lone_text)}
    club_cells = layout.cells(layout.fields.index("club")) if "club" in layout.fields else []
    clubs = {fold_name(tidy_cell(cell)) for cell in set(club_cells)}
    # "Dames" just under "Liste d'attente" divides that list. Anywhere else, it ends it.
    is_opening, has_groups, are_refunded = True, False, False
    for row, record in layout.records(problems):
        # A note, or an unticked box that runs down the sheet, may stand beside a heading or on an empty row.
        telling = [cell for field, cell in record.items() if cell and not _is_aside(field, cell)]
        text = lone.get(row) or (telling[0] if len(telling) == 1 else "")
        wording = _wording(text)
        is_club = row in lone and fold_name(text) in clubs and not (record.get("club") or record.get("team"))
        if text and (named := _status_of(wording)):
            status, is_opening, has_groups = named, True, False
            are_refunded = says_refunded(wording)
        elif text and (_GROUP.fullmatch(wording) or text.endswith(":") or is_club):
            has_groups |= is_opening
            status = status if has_groups else EntryStatus.ENTERED
        elif telling and not (row in lone and _is_footer(text)):
            is_opening = False
            is_refunded = are_refunded and status == EntryStatus.CANCELLED
            yield row, (record | {"refunded": "1"} if is_refunded else record), status
            continue
        layout.skipped.add(row)


def _is_aside(field: str, cell: str) -> bool:
    return field == "note" or (field in _TICK_BOXES and yes_or_no(cell) is False)


def _wording(text: str) -> str:
    return _DECORATION.sub("", _DECORATION.sub("", fold_name(text)))


def _status_of(wording: str) -> EntryStatus | None:
    return next((status for status, heading in _STATUSES.items() if heading.fullmatch(wording)), None)


def _is_footer(text: str) -> bool:
    is_sentence = len(text.split()) >= WORDS_OF_A_SENTENCE and "&" not in text
    return is_sentence or bool(_FOOTER.fullmatch(fold_name(text)))
