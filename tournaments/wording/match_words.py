"""Why two records may be one person, and where they differ, in the reader's language."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy as _

from tournaments.identity import Agreement, Comparison, Profile
from tournaments.identity.matcher import Names
from tournaments.identity.names import PersonName
from tournaments.models import Person

SAME, NEAR, OTHER = Agreement.SAME, Agreement.NEAR, Agreement.OTHER
NAMES = {
    Names.SAME: _("same name"),
    Names.MISSPELT: _("nearly the same name"),
    Names.ALIKE: _("a similar name"),
    Names.GIVEN_NAME_ONLY: _("another family name"),
    Names.SURNAME_ONLY: _("another given name"),
    Names.OTHER: _("another name"),
}
DETAILS = {
    "licence": {SAME: _("same licence"), NEAR: _("nearly the same licence"), OTHER: _("another licence")},
    "birth_year": {SAME: _("same birth year"), NEAR: _("another birth year"), OTHER: _("another birth year")},
    "email": {SAME: _("same e-mail"), NEAR: _("nearly the same e-mail"), OTHER: _("another e-mail")},
    "phone": {SAME: _("same phone"), NEAR: _("nearly the same phone"), OTHER: _("another phone")},
    "club": {SAME: _("same club"), NEAR: _("nearly the same club"), OTHER: _("another club")},
}


def reasons(match: Comparison, *, is_spelling_shown: bool = False) -> str:
    """Word a comparison, as in "same name, same club, another birth year". It quotes no private detail.

    A name that is only like a remembered spelling is said to be so, unless the sentence shows that spelling.
    """
    names = NAMES[match.names]
    if match.is_by_another_name and not is_spelling_shown:
        is_same = match.names == Names.SAME
        names = _("known under that name too") if is_same else _("known under a similar name too")
    found = [names, *(DETAILS[name][agreement] for name, agreement in match.details.items())]
    return ", ".join(map(str, found))


def difference(field: str, old: object, new: object) -> str:
    was, now = ("–" if one in ("", None) else one for one in (old, new))
    return f"{Person._meta.get_field(field).verbose_name} · {was} → {now}"  # type: ignore[union-attr]


def other_surname(old: PersonName, new: PersonName) -> str:
    return f"{_('Family name')} · {old.surname} → {new.surname}"


def both_versions(known: Profile, given: Profile, fields: Iterable[str]) -> list[str]:
    return [difference(field, getattr(known, field), getattr(given, field)) for field in fields]
