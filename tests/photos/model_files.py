import yaml

from games.photos import network
from games.photos.model import NETWORK, SETTINGS, copy_for_tests


def in_the_makers_layout():
    """The tests' copy of the model, as the two files that its makers publish."""
    copy = copy_for_tests()
    settings = {"PostProcess": {"name": "CTCLabelDecode", "character_dict": network.listed_characters(copy)}}
    text = yaml.dump(settings, Dumper=yaml.CSafeDumper, allow_unicode=True)
    return {NETWORK: copy.network.read_bytes(), SETTINGS: text.encode()}
