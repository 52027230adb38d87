from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class DamagedFile(Refusal):
    """The refusal of a damaged .jarnac file. `place` locates the fault, such as ("games", 12, "first")."""

    def __init__(self, problem: "StrOrPromise", *place: object) -> None:
        where = f" ({' › '.join(str(part)[:40] for part in place)})" if place else ""
        message = _("This file is damaged%(where)s. %(problem)s Export it again.")
        super().__init__(RefusalCode.BAD_FILE, message % {"where": where, "problem": problem})
