"""The photo reader's model: its makers' own files, or none."""

import hashlib
from pathlib import Path

from games.photos import download
from scripts.download.workshop import BuildFailed, copy, step


def obtain(target: Path, named_folder: Path | None) -> str:
    """Put the model in `target`, from `named_folder` or else the hub. Return why the hub failed, or ""."""
    if named_folder:
        _copy_checked(named_folder, target)
        return ""
    step("Fetching the photo model")
    try:
        download.download_model(target)
    except download.WrongFile as error:
        return f"the hub’s {error} has the wrong SHA-256"
    except download.DownloadFailed as error:
        return str(error)
    return ""


def _copy_checked(folder: Path, target: Path) -> None:
    for name, digest in download.SHA256.items():
        if not (folder / name).is_file():
            raise BuildFailed(f"{folder} has no {name}.")
        if hashlib.sha256((folder / name).read_bytes()).hexdigest() != digest:
            raise BuildFailed(f"{folder / name} is not its makers’ file, whose SHA-256 is {digest}.")
        copy(folder / name, target / name)


def warning(reason: str) -> str:
    return (
        f"\nNO PHOTO MODEL ({reason}).\n"
        "All else works, but this download reads no photo until the organiser, once and with the internet,\n"
        "double-clicks “Lecteur de photos - Photo reader” in “outils - tools”.\n"
        "Its read-me and its site say so.\n"
        "To include the model, build where the hub answers, or with --model FOLDER."
    )
