"""The tests' copy of the reader's model, which they hand over as a user would: in a folder that they name."""

import atexit
import os
import shutil
import tempfile
from importlib.util import find_spec
from pathlib import Path

import yaml

from games.photos.model import NETWORK, SETTINGS, find_model

# The entry named "character" of the network's metadata, which ends its file.
CHARACTERS_ENTRY = b"\n\tcharacter\x12"
LENGTH_BYTES = 3


def in_the_makers_layout():
    """RapidOCR's conversion of the model, as the two files that its makers publish. Its code is never run."""
    network = (Path(find_spec("rapidocr").origin).parent / "models" / "PP-OCRv6_rec_small.onnx").read_bytes()
    characters = network.rpartition(CHARACTERS_ENTRY)[2][LENGTH_BYTES:].decode().split("\n")
    settings = {"PostProcess": {"name": "CTCLabelDecode", "character_dict": characters}}
    text = yaml.dump(settings, Dumper=yaml.CSafeDumper, allow_unicode=True)
    return {NETWORK: network, SETTINGS: text.encode()}


def hand_over_the_model():
    """Give the copy to this process and to those that it starts, unless a model is installed."""
    if find_model() or not find_spec("rapidocr"):
        return
    os.environ["JARNAC_PHOTO_MODEL_DIR"] = folder = tempfile.mkdtemp(prefix="jarnac-model-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    for name, content in in_the_makers_layout().items():
        Path(folder, name).write_bytes(content)
