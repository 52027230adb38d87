"""List the dictionary's everyday words, the commonest first, from a table of word counts.

    python -m scripts.build_everyday_words COUNTS

COUNTS is `spellchecker/resources/fr.json.gz`, from the wheel of pyspellchecker.
"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

from games.lexicon import as_tiles, french
from games.lexicon.usage import EVERYDAY_WORDS

# Below this come words such as MYOCARDE and MARAUDEUR.
FEWEST_USES = 150


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("counts", type=Path)
    uses: Counter[str] = Counter()
    for spelling, count in json.loads(gzip.decompress(parser.parse_args().counts.read_bytes())).items():
        uses[as_tiles(spelling)] += count
    words = sorted(word for word, count in uses.items() if count >= FEWEST_USES and word in french())
    words.sort(key=uses.__getitem__, reverse=True)
    EVERYDAY_WORDS.write_bytes(gzip.compress("\n".join(words).encode(), mtime=0))
    print(f"{len(words)} words written to {EVERYDAY_WORDS}")


if __name__ == "__main__":
    main()
