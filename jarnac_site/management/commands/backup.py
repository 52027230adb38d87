from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection
from django.utils.translation import gettext_lazy as _

from jarnac_site.storage.backup import write_backup
from tournaments.errors import Refusal, RefusalCode
from tournaments.management.base import ProductCommand


class Command(ProductCommand):
    help = _("Write everything to one file.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def run(self, **options: Any) -> None:
        path = options["file"].resolve()
        if path == Path(connection.settings_dict["NAME"]).resolve() or (path.exists() and not path.is_file()):
            raise Refusal(RefusalCode.BAD_PATH, _("A backup cannot replace %(file)s.") % {"file": path})
        write_backup(path)
        self.tell(_("Written: %(file)s") % {"file": path})
