"""Checking a row against its model's own limits before it is saved."""

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode


def require_valid_fields(row: models.Model) -> None:
    """Refuse a row that breaks its fields' own limits, whichever way the values came in."""
    relations = [field.name for field in row._meta.fields if field.is_relation]
    try:
        row.clean_fields(exclude=relations)
    except ValidationError as error:
        name, messages = next(iter(error.message_dict.items()))
        label = getattr(row._meta.get_field(name), "verbose_name", name)
        message = _("%(field)s: %(problem)s") % {"field": label, "problem": " ".join(messages)}
        raise Refusal(RefusalCode.INVALID, message, field=name) from error
