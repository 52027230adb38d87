"""Keep a festival off the home page after a restore, if it was taken off since the backup."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from jarnac_site.storage.decisions.marks import RESTORE, festival_marks
from jarnac_site.storage.decisions.record import Decision, DecisionRecord, MarkedRow
from tournaments.models import Festival
from tournaments.services.setup.tournaments import change_festival
from tournaments.wording import labels

KIND = "unlisted-festival"


def notice(record: DecisionRecord) -> Iterator[Decision]:
    marks, festivals = festival_marks(), Festival.objects.values_list("pk", "listed")
    return record.news(KIND, (MarkedRow(marks[pk], [pk], not listed) for pk, listed in festivals))


def apply_again(record: DecisionRecord) -> Iterator[str]:
    marks, unlisted = festival_marks(), record.marks_in_force(KIND)
    if festivals := [one for one in Festival.objects.filter(listed=True) if marks[one.pk] & unlisted]:
        for festival in festivals:
            change_festival(RESTORE, festival, name=festival.name, listed=False)
        yield _("Taken off the home page: %(names)s.") % {"names": labels.listed(festivals)}
