"""The default dictionary's table, which is searched as the text that it is."""

import gzip

from games.lexicon.table import FRENCH_TABLE, Grammar


def test_every_line_of_the_table_is_found_with_its_own_readings():
    lines = dict(
        line.split("\t") for line in gzip.decompress(FRENCH_TABLE.read_bytes()).decode().splitlines()
    )
    grammar = Grammar(FRENCH_TABLE)
    assert (list(grammar), len(grammar)) == (list(lines), len(lines))
    for word, readings in lines.items():
        assert [one.lemma for one in grammar.readings(word)] == [one[4:] for one in readings.split()], word
        assert (word in grammar, word[:-1] in grammar) == (True, word[:-1] in lines), word


def test_what_is_not_a_word_of_the_table_has_no_reading():
    grammar = Grammar(FRENCH_TABLE)
    for text in ("", "A", "ZZZZZZ", "porte", "PORTE\t", "PORTE\tnfs-porte", "\nPORTE", "ÉTÉ", "\ud800"):
        assert (text in grammar, grammar.readings(text), grammar.only_conjugated(text)) == (False, (), False)
