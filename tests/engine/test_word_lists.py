import pytest

from games.engine import Code, judge, parse_rules
from games.lexicon import BadWordList, french, read_word_list


@pytest.mark.parametrize(
    "data",
    [
        "abaca\ncœur\nété\n".encode(),
        "ABACA\r\nCŒUR\r\nÉTÉ\r\nAU\r\nANTICONSTITUTIONNEL\r\n".encode("cp1252"),
        "abaca\ncœur\nété\n".encode("utf-16"),
        "Mot;Points\nabaca;25\ncœur;25\nété;9\n".encode(),
        b"ABACA COEUR ETE",
        "3\nabaca/S.\ncœur/S.\nété/S*\n".encode(),
    ],
)
def test_a_list_is_read_however_it_was_saved(data):
    assert read_word_list(data) == {"ABACA", "COEUR", "ETE"}


@pytest.mark.parametrize(
    ("data", "why"),
    [(b"%PDF-1.7 abc", "not-text"), (b"PK\3\4\0\0", "not-text"), (b"1\n2\n", "no-words"), (b"", "no-words")],
)
def test_what_is_no_list_is_refused(data, why):
    with pytest.raises(BadWordList, match=why):
        read_word_list(data)


def codes(word, lexicon):
    return [finding.code for finding in judge(word, None, parse_rules("festival"), lexicon)]


def test_a_list_in_place_of_the_default_still_borrows_its_grammar():
    own = french().customised(words={"JOUERA", "WALIXE"}, replaces=True)
    assert codes("MAISON", own) == [Code.UNKNOWN_WORD]
    assert codes("JOUERA", own) == [Code.CONJUGATED]
    assert codes("WALIXE", own) == [Code.UNKNOWN_GRAMMAR]


def test_accepted_and_refused_words_come_before_the_lists():
    own = french().customised(accepted=["walixe", "jouera"], refused=["maison"])
    assert codes("WALIXE", own) == codes("JOUERA", own) == []
    assert codes("MAISON", own) == [Code.UNKNOWN_WORD]
