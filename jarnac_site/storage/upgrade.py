"""Create or upgrade the database before a command uses it."""

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _
from filelock import FileLock

from jarnac_site.running import running_address
from jarnac_site.storage import folders
from jarnac_site.storage.database_format import DatabaseFormat
from tournaments.errors import Refusal, RefusalCode


def make_ready() -> None:
    with FileLock(settings.DATA_DIR / "upgrade.lock"):
        stored = DatabaseFormat(connection)
        if not stored.is_behind:
            return
        if not stored.is_empty:
            _prepare_upgrade()
        stored.migrate()


def _prepare_upgrade() -> None:
    if connection.vendor != "sqlite":
        # Nothing here can tell whether an older server is running on another machine.
        message = _("The database needs an upgrade. Stop the site, back it up, then run: jarnac migrate")
        raise Refusal(RefusalCode.NEEDS_UPGRADE, message)
    if running_address():
        raise Refusal(
            RefusalCode.OLDER_SERVER, _("An older Jarnac Festival is running. Stop it, then try again.")
        )
    folders.keep_backup("upgrade")
