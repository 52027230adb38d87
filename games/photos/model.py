"""Where the model's files are: PP-OCRv6 small, as PaddlePaddle publishes it for ONNX."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

NETWORK = "inference.onnx"
SETTINGS = "inference.yml"


@dataclass(frozen=True)
class Model:
    """The network, and the settings that list the characters which it reads."""

    network: Path
    settings: Path


def model_folder() -> Path:
    """Return the model's folder: JARNAC_PHOTO_MODEL_DIR, or one inside the Python environment.

    By default the model thus comes and goes with the libraries of the `photos` extra.
    """
    return _chosen_folder() or Path(sys.prefix, "share", "jarnac", "photo-model")


def find_model() -> Model | None:
    network, settings = model_folder() / NETWORK, model_folder() / SETTINGS
    if network.is_file() and settings.is_file():
        return Model(network, settings)
    return None


def _chosen_folder() -> Path | None:
    named = os.environ.get("JARNAC_PHOTO_MODEL_DIR")
    return Path(named).expanduser() if named else None
