"""The names of downloaded files, which must tell them apart in a folder of downloads."""

from django.utils import timezone
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Festival, Tournament


def tournament_stem(tournament: Tournament) -> str:
    """Give "open-b-2026-03-14": next year's edition often has the same short name on another laptop."""
    day = tournament.date.isoformat() if tournament.date else ""
    return tournament.slug if day in tournament.slug else f"{tournament.slug}-{day}"


def titled(stem: str, title: str) -> str:
    """Give "open-b-2026-03-14-classement": what the file holds, in the reader's language."""
    return f"{stem}-{slugify(title)}"


def festival_stem(festival: Festival) -> str:
    """Give "cannes-all-events", since a festival may have the short name of one of its tournaments."""
    return titled(festival.slug, _("all events"))


def accounts_stem(festival: Festival) -> str:
    """Give "cannes-accounts-2026-03-14", with today's date, since a treasurer keeps several."""
    word = slugify(pgettext("the treasurer’s", "accounts"))
    return f"{festival.slug}-{word}-{timezone.localdate().isoformat()}"
