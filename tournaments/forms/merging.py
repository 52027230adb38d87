"""Forms that edit stored values without undoing what was changed elsewhere since they were drawn."""

import json
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

# A field's value as a browser posts it: no text, one, or several.
Posted = list[str]


class MergingForm(forms.BaseForm):
    """A form that saves its user's changes, and keeps what others have changed meanwhile.

    A field that the user left alone takes the value stored now. A field that the user and someone else both
    changed gets an error that shows the other value; saving again then replaces it.

    The form's initial values must be the stored ones, and its template must post `seen`.
    """

    @property
    def seen(self) -> str:
        """The stored values as JSON, for the template to post back as what the user was shown."""
        return json.dumps({name: self._stored(name) for name in self.fields})

    def combine(self, seen: Posted, typed: Posted, stored: Posted) -> Posted | None:
        """Combine two edits of one field, or return None if one of them must give way."""
        return None

    def full_clean(self) -> None:
        clashes = self._merge() if self.is_bound else []
        super().full_clean()
        for name in clashes:
            message = _("Someone else has just changed this to: %(value)s. Save again to replace it.")
            self.add_error(name, message % {"value": self._in_words(name)})
        if clashes:
            self.add_error(None, _("Nothing was saved: someone else has changed the same thing meanwhile."))

    def _merge(self) -> list[str]:
        """Put the stored values into the data where they should win, and return the fields that clash."""
        if (seen := self._shown()) is None:
            return []
        assert isinstance(self.data, QueryDict)
        self.data, clashes = self.data.copy(), []
        for name in self.fields:
            was, typed, stored = seen.get(name, []), self._typed(name), self._stored(name)
            if stored in (was, typed):
                continue
            if (merged := stored if typed == was else self.combine(was, typed, stored)) is None:
                clashes.append(name)
            elif merged:
                self.data.setlist(self.add_prefix(name), merged)
            else:
                self.data.pop(self.add_prefix(name), None)
        return clashes

    def _shown(self) -> dict[str, Posted] | None:
        """Read the posted `seen`, or return None if there is none to read."""
        try:
            return {name: list(map(str, values)) for name, values in json.loads(self.data["seen"]).items()}
        except (AttributeError, KeyError, TypeError, ValueError):
            return None

    def _stored(self, name: str) -> Posted:
        field, value = self.fields[name], self[name].initial
        is_box = isinstance(field.widget, forms.CheckboxInput)
        return _as_posted(bool(value) if is_box else field.widget.format_value(field.prepare_value(value)))

    def _typed(self, name: str) -> Posted:
        return _as_posted(
            self.fields[name].widget.value_from_datadict(self.data, self.files, self.add_prefix(name))
        )

    def _in_words(self, name: str) -> str:
        if isinstance(self.fields[name], forms.BooleanField):
            return _("yes") if self._stored(name) else _("no")
        choices = {str(value): str(label) for value, label in getattr(self.fields[name], "choices", ())}
        return ", ".join(choices.get(value, value) for value in self._stored(name)) or _("nothing")


def _as_posted(value: Any) -> Posted:
    if isinstance(value, bool):
        return ["on"] if value else []
    values = value if isinstance(value, list) else [value]
    return sorted(filter(None, (str(one).strip() for one in values if one is not None)))
