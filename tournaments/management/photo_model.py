"""What the commands that need the photo reader do first."""

import sys

from django.utils.translation import gettext as _

from games import photo_messages
from games.photos import PhotoProblem, UnusablePhoto
from games.photos.extra import has_libraries
from games.photos.model import find_model, model_folder
from tournaments.management.base import ProductCommand

NO_READER = 2


def require_reader(command: ProductCommand, *, mends: bool = False) -> None:
    """Download the model if it is missing or, with `mends`, damaged. Exit if it will not run."""
    if not has_libraries():
        command.tell(photo_messages.describe(PhotoProblem.NEEDS_EXTRA))
        sys.exit(NO_READER)
    if find_model() and not (mends and _is_damaged()):
        return
    command.tell(_("Downloading the photo reader’s model, 21 MB…"))
    if complaint := _download():
        command.tell(complaint)
        sys.exit(NO_READER)
    if _is_damaged():
        command.tell(
            _("The model was downloaded, but this computer cannot run it. Sheets can still be typed.")
        )
        sys.exit(NO_READER)


def _is_damaged() -> bool:
    from games.photos.network import characters

    try:
        characters()
    except UnusablePhoto:
        return True
    return False


def _download() -> str:
    from games.photos.download import DownloadFailed, WrongFile, download_model

    try:
        download_model(model_folder())
    except WrongFile as error:
        return _(
            "What was downloaded is not the model’s %(file)s. If the wifi asks you to sign in, do so, "
            "and try again."
        ) % {"file": error}
    except DownloadFailed as error:
        return _(
            "The model could not be downloaded (%(cause)s). Check the connection to the internet, "
            "and try again."
        ) % {"cause": error}
    except OSError:
        return _("%(folder)s cannot be written. Set JARNAC_PHOTO_MODEL_DIR to another folder.") % {
            "folder": model_folder()
        }
    return ""
