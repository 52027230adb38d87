"""PP-OCRv6, run by OpenCV. ONNX Runtime would add 70 MB, and reports to its maker unless told not to."""

import threading
from functools import cache

import cv2
import numpy as np
import yaml

from games.photos.model import Model, find_model
from games.photos.pixels import Pixels
from games.photos.problems import PhotoProblem, UnusablePhoto

HEIGHT = 48
FRAME_WIDTH = 8
# As wide as a real strip. After a narrow first input, OpenCV 5.0 on Windows overruns its stack on a wide one.
_TRIAL_WIDTH = 256

_running = threading.Lock()


def characters() -> list[str]:
    """List the character that each of the network's outputs stands for. The first, "", is for none."""
    return _load()[1]


def frames_of(strip: Pixels) -> Pixels:
    """Run the network on a strip of ink. Return the chance of each character, every `FRAME_WIDTH` pixels."""
    with _running:
        network = _load()[0]
        network.setInput(np.repeat((1 - 2 * strip)[None, None], 3, axis=1))
        return np.array(network.forward()[0])


def _listed_characters(model: Model) -> list[str]:
    settings = yaml.load(model.settings.read_bytes(), yaml.CSafeLoader)
    return list(map(str, settings["PostProcess"]["character_dict"]))


@cache
def _load() -> tuple[cv2.dnn.Net, list[str]]:
    if not (model := find_model()):
        raise UnusablePhoto(PhotoProblem.NEEDS_EXTRA)
    try:
        # From memory, as OpenCV cannot open a path with accents on Windows.
        network = cv2.dnn.readNetFromONNX(np.fromfile(model.network, np.uint8))
        outputs = ["", *_listed_characters(model), " "]
        network.setInput(np.zeros((1, 3, HEIGHT, _TRIAL_WIDTH), np.float32))
        is_sound = network.forward().shape[-1] == len(outputs)
    except (OSError, LookupError, TypeError, cv2.error, yaml.YAMLError) as error:
        raise UnusablePhoto(PhotoProblem.BROKEN_MODEL) from error
    if not is_sound:
        raise UnusablePhoto(PhotoProblem.BROKEN_MODEL)
    return network, outputs
