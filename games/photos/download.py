"""Fetching the model from its makers' repository on Hugging Face."""

import hashlib
import os
from pathlib import Path

import requests

from games.photos.model import NETWORK, SETTINGS
from games.whole_files import write_whole

_REVISION = "PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/b8f84f0b80c529de40b4fbb3544b84fa7233a513"
SHA256 = {
    NETWORK: "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634",
    SETTINGS: "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1",
}
_TIMEOUT_SECONDS = 30


class DownloadFailed(Exception):
    """The model could not be fetched. The message gives the technical cause."""


class WrongFile(DownloadFailed):
    """Something else was served, such as a wifi's sign-in page."""


def download_model(folder: Path) -> None:
    """Download the model's files into `folder`.

    A file gets its name only once it is whole, so an interrupted download leaves no broken model.
    """
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in {name: _fetch(name) for name in SHA256}.items():
        write_whole(content, folder / name)


def _fetch(name: str) -> bytes:
    hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
    try:
        answer = requests.get(f"{hub.rstrip('/')}/{_REVISION}/{name}", timeout=_TIMEOUT_SECONDS)
    except requests.RequestException as error:
        raise DownloadFailed(f"{hub}: {type(error).__name__}") from error
    if not answer.ok:
        raise DownloadFailed(f"{hub}: HTTP {answer.status_code}")
    if hashlib.sha256(answer.content).hexdigest() != SHA256[name]:
        raise WrongFile(name)
    return answer.content
