"""Every place where the site stores text that someone typed, which may hold a person's name.

Anonymising goes through them all. `tests/people/test_erased_everywhere.py` fails for a field that is missing.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from django.contrib.auth.models import User
from django.db.models import JSONField, Model, QuerySet
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _

from games.models import Ruling, WordList
from tournaments.identity.scrubbing import Wording
from tournaments.models import (
    Announcement,
    ApiToken,
    Application,
    Category,
    Entrant,
    Festival,
    Job,
    LogEntry,
    Member,
    Pairing,
    Person,
    Photo,
    Prize,
    Result,
    Staff,
    Submission,
    Tournament,
)
from tournaments.models.log_events import LogEvent

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# In stored JSON, these keys hold codes or the words of a game, never a name: MARCHAIS on a board is a verb.
KEYS_OF_CODES = {
    *("word", "words", "move", "before", "after", "accepted_words", "refused_words"),
    *("gone", "new", "code"),
}
HOLDS_TEXT = str, list, dict
KEYS_OF_SENTENCES = {"text", "note"}
# An applicant's own details. The matcher, and not a search of the text, says whose they are.
KEYS_OF_AN_APPLICANT = {"name", "surname", "email", "phone", "licence"}
# A name that an entry replaced is stored in two halves, which a search would take for lone words. Anonymising
# compares it whole, as it does that person's other spellings.
KEYS_OF_A_SPELLING = {"name"}
LINES_THAT_NAME_A_USER = (
    LogEvent.STAFF_GIVEN_ROLE,
    LogEvent.STAFF_DISMISSED,
    LogEvent.STAFF_PEOPLE_SEPARATED,
    LogEvent.STAFF_LET_BACK_IN,
)


class StoredText(NamedTuple):
    pk: int
    value: Any
    festival: int
    game: int | None


@dataclass(frozen=True)
class TextField:
    """A field of typed text.

    `rows` are where it is read, and `via` leads from them to its model. `festival` and `game` are paths from
    `rows` too. `page` is the route where it is corrected, then the paths of the route's arguments.
    """

    model: type[Model]
    name: str
    label: "StrOrPromise"
    festival: str
    page: tuple[Any, ...]
    wording: Wording = Wording.LABEL
    game: str = ""
    rows: QuerySet[Any] | None = None
    via: str = ""
    skipped_keys: Collection[str] = ()

    @property
    def key(self) -> str:
        """The name under which `Leftover.places` stores this field, such as "entrant.note"."""
        return f"{self.model._meta.model_name}.{self.name}"

    def read(self, festivals: Collection[int], pks: Collection[int] | None = None) -> Iterator[StoredText]:
        wanted = {f"{self.festival}__in": festivals} | ({} if pks is None else {f"{self.via}pk__in": pks})
        columns = f"{self.via}pk", self.via + self.name, self.festival, self.game or "pk"
        for pk, value, festival, game in self._with_a_value(wanted).order_by("pk").values_list(*columns):
            if value:
                yield StoredText(pk, value, festival, game if self.game else None)

    def page_arguments(self, festival_id: int, pk: int) -> tuple[Any, ...] | None:
        rows = self._rows.filter(**{self.festival: festival_id, f"{self.via}pk": pk})
        return rows.values_list(*self.page[1:]).first()

    def rewritten(self, value: Any, rewrite: Callable[[str, Wording], str], key: str = "") -> Any:
        """Return the value with each of its texts rewritten, however deep in JSON they lie."""
        if key in KEYS_OF_CODES or key in self.skipped_keys:
            return value
        if isinstance(value, dict):
            return {name: self.rewritten(inner, rewrite, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.rewritten(inner, rewrite, key) for inner in value]
        wording = Wording.SENTENCE if key in KEYS_OF_SENTENCES else self.wording
        return rewrite(value, wording) if isinstance(value, str) else value

    def texts_in(self, value: Any) -> list[str]:
        """List the texts that `rewritten` would reach, in its order."""
        if isinstance(value, dict):
            value = [value[key] for key in value if key not in KEYS_OF_CODES and key not in self.skipped_keys]
        if isinstance(value, list):
            return [text for inner in value if isinstance(inner, HOLDS_TEXT) for text in self.texts_in(inner)]
        return [value] if isinstance(value, str) else []

    def _with_a_value(self, wanted: Mapping[str, Any]) -> QuerySet[Any]:
        """Find the `wanted` rows in which this field is not empty, which spares reading most of them."""
        column = self.via + self.name
        if self.name in {one.name for one in self.model._meta.fields if isinstance(one, JSONField)}:
            return self._rows.filter(**wanted).exclude(**{column: []}).exclude(**{column: {}})
        return self._rows.filter(**wanted, **{f"{column}__gt": ""})

    @property
    def _rows(self) -> QuerySet[Any]:
        return self.model._default_manager.all() if self.rows is None else self.rows.all()


# By key. An app that stores typed text of its own adds its fields with `register`.
TEXT_FIELDS: dict[str, TextField] = {}


def register(*fields: TextField) -> None:
    TEXT_FIELDS.update({field.key: field for field in fields})


def _of_tournament(
    model: type[Model], name: str, label: "StrOrPromise", route: str, *more: str, at: str = "", **options: Any
) -> TextField:
    """Describe a field of a model that belongs to a tournament, and is corrected at a desk `route`.

    `at` is the path to the row that holds the tournament, if the model does not hold it itself.
    """
    path = "" if model is Tournament or options.get("via") == "word_list__" else f"{at}tournament__"
    return TextField(
        model, name, label, f"{path}festival", (f"desk:{route}", f"{path}slug", *more), **options
    )


def _of_game(model: type[Model], name: str, label: "StrOrPromise", **options: Any) -> TextField:
    options |= {"at": "pairing__round__", "game": "pairing", "wording": Wording.SENTENCE}
    return _of_tournament(model, name, label, "game", "pairing", **options)


def _of_member(name: str, label: "StrOrPromise", **options: Any) -> TextField:
    return _of_tournament(Member, name, label, "entrant", "entrant__number", at="entrant__", **options)


def _of_person(
    name: str, label: "StrOrPromise", wording: Wording = Wording.ANOTHERS, **options: Any
) -> TextField:
    page = "desk:person", "festivals__slug", "pk"
    return TextField(Person, name, label, "festivals", page, wording, **options)


def _of_log(name: str, **options: Any) -> TextField:
    return TextField(LogEntry, name, _("Log"), "festival", ("desk:log", _ITS_OR_ANY_SLUG), **options)


_ITS_OR_ANY_SLUG = Coalesce("tournament__slug", "festival__tournaments__slug")

register(
    TextField(Festival, "name", _("Festival"), "pk", ("desk:festival_settings", "slug")),
    TextField(Festival, "slug", _("Short name in the address"), "pk", ("desk:festival_settings", "slug")),
    _of_tournament(Tournament, "name", _("Name"), "settings"),
    _of_tournament(Tournament, "slug", _("Short name in the address"), "settings"),
    _of_tournament(Tournament, "venue", _("Venue"), "settings"),
    _of_tournament(Tournament, "printed_address", _("Display and print"), "hall"),
    _of_tournament(Prize, "reward", _("Reward"), "prizes"),
    _of_tournament(Category, "name", _("Category"), "entries"),
    _of_tournament(Prize, "category", _("Category"), "prizes"),
    _of_member("category", _("Category")),
    _of_member("club", _("Club")),
    _of_member("differences", _("Players"), skipped_keys=KEYS_OF_A_SPELLING),
    _of_tournament(Entrant, "team_name", _("Team name"), "entrant", "number"),
    _of_tournament(Entrant, "note", _("Private note"), "entrant", "number", wording=Wording.SENTENCE),
    _of_tournament(Application, "details", _("Sign-up"), "players", skipped_keys=KEYS_OF_AN_APPLICANT),
    TextField(
        Announcement, "text", _("Announcement"), "festival", ("desk:hall", _ITS_OR_ANY_SLUG), Wording.SENTENCE
    ),
    _of_game(Submission, "objection", _("Disputed")),
    _of_game(Ruling, "reason", _("Refereeing"), rows=Result.objects.all(), via="sheet__rulings__"),
    _of_tournament(Pairing, "notes", _("Pairings"), "round", "round__number", at="round__"),
    _of_tournament(Photo, "file_name", _("Photos"), "photo", "pk"),
    _of_tournament(
        WordList, "name", _("Word list"), "words", rows=Tournament.objects.all(), via="word_list__"
    ),
    _of_tournament(Job, "outcome", _("Refereeing"), "referee"),
    TextField(ApiToken, "name", _("API tokens"), "festival", ("api_tokens", "festival__slug")),
    _of_person("club", _("Club"), Wording.LABEL),
    _of_person("replacements", _("Players"), Wording.LABEL, skipped_keys=KEYS_OF_A_SPELLING),
    _of_person("email", _("E-mail")),
    _of_person("phone", _("Phone")),
    _of_person("licence", _("Licence")),
    _of_log("reason", wording=Wording.SENTENCE, game="values__game"),
    _of_log("values", game="values__game", rows=LogEntry.objects.exclude(code__in=LINES_THAT_NAME_A_USER)),
    _of_log("author_name"),
    TextField(
        User,
        "username",
        _("Account"),
        "festival",
        ("staff", "festival__slug"),
        Wording.ANOTHERS,
        rows=Staff.objects.all(),
        via="user__",
    ),
    # The log still names an account that has left the staff.
    TextField(
        LogEntry, "user__username", _("Account"), "festival", ("desk:log", _ITS_OR_ANY_SLUG), Wording.ANOTHERS
    ),
)

# These are never searched. They are listed when the matcher cannot tell whether they are the person.
OTHER_PERSON = _of_person("name", _("The same person?"))
OTHER_APPLICANT = _of_tournament(
    Application, "details", _("Sign-up"), "players", wording=Wording.ANOTHERS, skipped_keys=("surname",)
)
OTHER_SPELLING = TextField(
    Person,
    "name",
    _("The same person?"),
    "merged_into__festivals",
    ("desk:person", "merged_into__festivals__slug", "merged_into"),
    Wording.ANOTHERS,
)
# A photo has no text of its own, so its tournament's name stands for it.
PHOTO_WITH_NO_GAME = _of_tournament(
    Photo,
    "tournament__name",
    _("A photo with no game, which may bear the name"),
    "photo",
    "pk",
    wording=Wording.ANOTHERS,
    rows=Photo.objects.filter(pairing=None),
)
LISTED_FIELDS = {
    "doubtful photo": PHOTO_WITH_NO_GAME,
    "doubtful person": OTHER_PERSON,
    "doubtful applicant": OTHER_APPLICANT,
    "doubtful spelling": OTHER_SPELLING,
}


def field_of(key: str) -> TextField:
    return (TEXT_FIELDS | LISTED_FIELDS)[key]
