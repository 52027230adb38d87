from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Refusal(Exception):
    """A write that was not made. Scripts may rely on `code`; the message is for people."""

    def __init__(self, code: str, message: "StrOrPromise", *, field: str | None = None) -> None:
        super().__init__(str(message))
        self.code = code
        self.message = str(message)
        self.field = field


class NotAllowed(Refusal):
    def __init__(self) -> None:
        super().__init__("not-allowed", _("Your role in this festival does not allow this."))


class Conflict(Refusal):
    """Somebody else changed the same thing since it was read."""

    def __init__(self, message: "StrOrPromise") -> None:
        super().__init__("conflict", message)


def validate(row: models.Model, *, exclude: Iterable[str] = ()) -> None:
    """Apply the fields' own limits, whichever way the values came in."""
    relations = [field.name for field in row._meta.fields if field.is_relation]
    try:
        row.clean_fields(exclude=[*relations, *exclude])
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        label = getattr(row._meta.get_field(name), "verbose_name", name)
        message = _("%(field)s: %(problem)s") % {"field": label, "problem": " ".join(messages)}
        raise Refusal("invalid", message, field=name) from error
