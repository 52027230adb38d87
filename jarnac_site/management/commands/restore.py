from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from jarnac_site.running import running_address
from jarnac_site.storage.restore import restore
from tournaments.errors import Refusal, RefusalCode
from tournaments.management.base import ProductCommand


class Command(ProductCommand):
    help = _("Load a backup.")
    # The database may be damaged: `restore` makes it ready itself, once the file has been checked.
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help=gettext("replace the data that is here"))
        parser.add_argument(
            "--without-photos", action="store_true", help=gettext("leave out the photos that cannot be found")
        )

    def run(self, **options: Any) -> None:
        if running_address():
            message = _("Jarnac Festival is running. Stop it first, or restore from its Backups page.")
            raise Refusal(RefusalCode.RUNNING, message)
        try:
            with self.showing_progress():
                restored = restore(
                    options["file"], overwrite=options["overwrite"], without_photos=options["without_photos"]
                )
        except Refusal as refusal:
            if refusal.code != RefusalCode.MISSING_PHOTOS:
                raise
            way_on = gettext("To do without them, use --without-photos.")
            raise Refusal(refusal.code, f"{refusal.message} {way_on}") from refusal
        self.tell(f"{restored.summary} {restored.warning}".strip())
