import tracemalloc
import zlib
from itertools import islice, product
from random import Random
from string import ascii_uppercase

import pytest

from games import word_lists
from games.engine import Code, check, parse_rules, read_sheet
from games.lexicon import SortedWords, WordSet, french, lexicon, warm_up
from games.lexicon.word_lists import read_word_list
from games.models import WordList
from games.services import packed_word_list
from tests.day import Day
from tournaments.services.setup.word_lists import upload_list

WORDS = ["".join(letters) for letters in islice(product(ascii_uppercase, repeat=5), 60_000)]
FULL_SHEET = "board A: OLIVE, PRUNE, JARDINS, TRACE, MAISON, BUTS, CHIEN, AAABBB\nrack A: S\nboard B: KILO"


def with_peak_bytes(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.fixture
def _no_list_loaded():
    word_lists._lexicon.cache_clear()
    word_lists._word_set.cache_clear()


def test_reading_a_list_never_holds_all_its_words_as_objects(monkeypatch):
    monkeypatch.setattr("games.lexicon.sorted_words._SORTED_AT_ONCE", 1000)
    read_word_list(b"zoo")  # Loads the libraries, whose memory is not the list's.
    data = " ".join(reversed(WORDS)).encode()
    words, peak = with_peak_bytes(lambda: read_word_list(data))
    assert list(words) == WORDS
    assert peak < 70 * len(WORDS)


@pytest.mark.parametrize(
    "text",
    [
        ",".join(
            f'"{word}","{word},AAA"' if at % 20 == 0 else word for at, word in enumerate(WORDS[:25_000])
        ),
        " ".join(WORDS[:25_000]) + " // " + " ".join(WORDS[25_000:]),
        "# " + " ".join(WORDS[25_000:]) + "\r\n" + "\r\n".join(WORDS[:25_000]) + "\x1a",
    ],
    ids=["quotes", "comment after", "comment before"],
)
def test_a_very_long_line_keeps_its_quotes_and_comments(text):
    assert list(read_word_list(text.encode("utf-16"))) == WORDS[:25_000]


def test_a_letter_is_decoded_wherever_it_falls_in_a_long_list():
    assert list(read_word_list(("\n" * (2**16 - 1) + "été").encode())) == ["ETE"]


def test_sorted_words_answer_like_a_set():
    kept = set(Random(1).sample(WORDS, 2000)) | {"AAA", "ZZZZZZZZZ"}
    words = SortedWords.of([*kept, *kept])
    asked = [*WORDS[::7], *kept, "", "AA", "AAAA", "ZZZZZZZZ", "ÉTÉ", "\n".join(sorted(kept)[:2])]
    assert [word for word in asked if (word in words) != (word in kept)] == []
    assert (len(words), words) == (len(kept), kept)
    assert "AAA" not in SortedWords.of([])


def test_a_stored_list_is_searched_like_the_default_dictionary():
    own = french().customised(
        words=WordSet.of(SortedWords.of(french().made_from("", "AEIRST" * 3))), replaces=True
    )
    for base, rack in [("", "AEIRST"), ("RAT", "EISS"), ("TERRASSE", "RS")]:
        found = french().made_from(base, rack)
        assert own.made_from(base, rack) == found != []
        assert list(own.longest_made_from(base, rack)) == sorted(found, key=len, reverse=True)


def test_a_list_is_stored_as_sorted_lines():
    packed = packed_word_list("List", read_word_list(b"zoo\nabaca\nzoo\n"))
    assert (packed.size, zlib.decompress(packed.compressed_words)) == (2, b"ABACA\nZOO")


@pytest.mark.django_db
@pytest.mark.usefixtures("_no_list_loaded")
def test_a_first_check_with_a_stored_list_takes_less_memory_than_its_words_would():
    warm_up()
    stored = WordList.objects.create(
        size=0, digest="a", compressed_words=zlib.compress("\n".join(WORDS).encode())
    )
    sheet, rules = read_sheet(FULL_SHEET), parse_rules("festival")
    report, peak = with_peak_bytes(
        lambda: check(sheet, rules, word_lists.lexicon_with(stored.pk, False, (), ()))
    )
    unknown, last_line = report.findings
    assert (unknown.params["suggestions"], last_line.code) == (["AAABB", "AABBB"], Code.LAST_LINE)
    assert peak < 60 * len(WORDS)


@pytest.mark.django_db
@pytest.mark.usefixtures("_no_list_loaded")
def test_a_stored_list_is_loaded_by_the_first_word_and_not_by_totals(monkeypatch):
    loads, load = [], word_lists._stored_words
    monkeypatch.setattr(word_lists, "_stored_words", lambda digest: loads.append(digest) or load(digest))
    day = Day(4)
    day.do(upload_list, "List", b"walixe", replaces=False)
    first, second = day.open_round()
    day.score(first, 300, 250)
    assert loads == []
    day.type_sheet(second, "end: time\nboard A: WALIXE\nboard B: KKY")
    assert len(loads) == 1


def test_warming_up_leaves_a_check_nothing_to_index(monkeypatch):
    monkeypatch.setattr(lexicon, "_load_french", lexicon.cache(lexicon._load_french.__wrapped__))
    warm_up()
    monkeypatch.setattr("games.lexicon.word_set.LetterIndex", None)
    report = check(read_sheet(FULL_SHEET), parse_rules("festival"), french())
    assert Code.LAST_LINE in [finding.code for finding in report.findings]
