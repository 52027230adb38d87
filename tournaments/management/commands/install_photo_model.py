from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments.management.base import ProductCommand
from tournaments.management.photo_model import require_reader


class Command(ProductCommand):
    help = _("Download the photo reader’s model, unless it is there.")
    needs_database = False

    def run(self, **options: Any) -> None:
        require_reader(self, mends=True)
        self.tell(gettext("The photo reader is installed."))
