from itertools import product

import pytest

from games.engine import Code, judge, parse_rules
from games.files.problems import RejectedFile
from games.lexicon import french
from games.lexicon.word_lists import UnreadLines, read_word_list
from tests.transfer.workbooks import workbook


@pytest.mark.parametrize(
    "data",
    [
        "abaca\ncœur\nété\n".encode(),
        "ABACA\r\nCŒUR\r\nÉTÉ\r\nAU\r\nANTICONSTITUTIONNEL\r\n".encode("cp1252"),
        "abaca\ncœur\nété\n".encode("utf-16"),
        "Mot;Points\nabaca;25\ncœur;25\nété;9\n".encode(),
        b"ABACA COEUR ETE",
        "abaca\ncœur\nété\n".encode("iso8859-15"),
        "ABACA;25\nCŒUR;25\nÉTÉ;9\n".encode("iso8859-15"),
        "abaca\rcœur\rété\r".encode("mac-roman"),
        "abaca\ncÅ“ur\nÃ©tÃ©\n".encode(),
        "# Ma liste, mars\nabaca,cœur // zoo,zoom\nété,abaca\nau,ou\nor,os\nut,un\nva,vu".encode(),
        '["abaca", "cœur", "été"]'.encode(),
        "1 ABACA une fibre\n2 CŒUR un organe\n3 ÉTÉ une saison\n".encode(),
        workbook(A=[["Mot", "Points"], ["abaca", 25], ["cœur", 25]], B=[["été"]]),
        "Lexique;Valeur\nMot;Points\nabaca;25\ncœur;25\nété;9\nTotal;59\n".encode(),
        workbook(A=[["Lexique"], ["Mot", "Points"], ["abaca", 25], ["cœur", 25], ["été", 9], ["TOTAL", 3]]),
        "ABACA n.m. bananier, chanvre\nCŒUR n.m. organe, centre\nÉTÉ n.m. saison, chaleur\n".encode(),
        "Mot;Points\nabaca;\ncœur;inconnu\nété;9\n".encode(),
        '"abaca","https://example.org/a"\n"cœur","https://example.org/c"\n"été",""\n'.encode(),
        'abaca;"do#; ré"\ncœur;un organe # "à revoir\nété;une saison\n'.encode(),
        'abaca,"une fibre\nde Manille, un chanvre"\ncœur,un organe\nété,une saison\n'.encode(),
        "Mars, avril\nabaca;une fibre, chanvre\ncœur;un organe, centre\nété;en juin, août\n".encode(),
        "ABACA n.m. fibre, chanvre\nCŒUR, S n.m. organe, centre\nÉTÉ, S n.m. saison, chaleur\n".encode(),
        "1 ABACA une fibre, chanvre\n2 CŒUR un organe, centre\n3 ÉTÉ une saison, chaleur\n".encode(),
        "1;abaca\n2;cœur\nPage 2\n3;été\n".encode(),
        "abaca;25\u2028cœur;25\n\fété;9\n".encode(),
        "3\nabaca/S.\ncœur/S.\nété/S*\n".encode(),
    ],
    ids=lambda data: "workbook" if data.startswith(b"PK") else None,
)
def test_a_list_is_read_however_it_was_saved(data):
    assert read_word_list(data) == {"ABACA", "COEUR", "ETE"}


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"%PDF-1.7 abc", "unreadable"),
        (b"PK\3\4\0\0", "unreadable"),
        (b"1\n2\n", "no-words"),
        (b"", "no-words"),
        (b"Le tournoi a lieu en mars\nLe repas a lieu le soir\n", "not-a-list"),
        (b"abaca : une fibre, chanvre\nzoo : un parc, jardin\n", "not-a-list"),
        (b'1;abaca;"\n2;zoo;"\n3;zoom;nom\n', "open-quote"),
        (
            b'abaca;"une fibre\ncoeur;un organe\nete;une saison\nzoo;un parc"\nzoom;un objectif\n',
            "open-quote",
        ),
    ],
)
def test_what_is_no_list_is_refused(data, why):
    with pytest.raises(RejectedFile, match=why):
        read_word_list(data)


@pytest.mark.parametrize(
    ("data", "named"),
    [
        (b"abaca\n\nzoo zoom\nete\n", [(3, "zoo zoom")]),
        (b"ABACA\nETE\nZOO,ZOOM\nQAT\nWOK;9\n", [(3, "ZOO,ZOOM"), (5, "WOK;9")]),
        (b"# mars\nabaca\nz00m\nete\n", [(3, "z00m")]),
        (b"forme\nabaca\nete\n", [(1, "forme")]),
        (b"1;abaca\n2;ete\nzoo\n4;qat\n", [(3, "zoo")]),
        (
            b"3 lettres;4 lettres\nqat;zoom\nwok;kiwi\n",
            [(1, "3 lettres 4 lettres"), (2, "zoom"), (3, "kiwi")],
        ),
        (workbook(A=[["abaca"], ["ete"]], B=[["zoo zoom"], ["qat wok"]]), [(1, "zoo zoom"), (2, "qat wok")]),
        (workbook(A=[["abaca"], [False], ["true"], [True]]), [(2, "False"), (4, "True")]),
        (b"abaca/S.\nchat/chatte\nzoo/SMG\n", [(2, "chat/chatte")]),
        (b"ABACA n.m.\nCHAT, CHATTE n.\nZOO n.m.\n", [(2, "CHAT, CHATTE n.")]),
        (b"mot motif\nabaca\nete\nzoo\n", [(1, "mot motif")]),
        (b"Zoo Zoom\nAbaca\nEte\nQat\n", [(1, "Zoo Zoom")]),
        (b"ABACA\nMots du club\nETE\nZOO\n", [(2, "Mots du club")]),
        (b"Officiel du Scrabble\n411 430 mots\n\nABACA\nETE\nZOO\n", []),
        (b"LISTE DES MOTS\nODS8\nABACA\nETE\nZOO\n", []),
        (b"Mots du club :\nabaca\nete\nzoo\n", []),
        (b"Mots admis : qat\nabaca\nete\nzoo\n", [(1, "Mots admis : qat")]),
        (b"JARNAC n.m.\nQAT\nWOK\nZOO\n", [(1, "JARNAC n.m.")]),
        (b"Jarnac, Jarnacs\nQat\nWok\nZoo\n", [(1, "Jarnac, Jarnacs")]),
        (b"mot mots\nmotif\nqat\nzoo\n", [(1, "mot mots")]),
        (b"Mot\nABACA\nETE\n", []),
        (b"Mot;Sens\nabaca;un bananier\nete;une saison\n", []),
        (workbook(A=[["Mots"], ["abaca"], ["ete"]]), []),
        (b"3\nabaca\nau\nporte-cles\nanticonstitutionnel\n", []),
        (b"Mot;Points;Nature\nabaca;25;nom\nete;9;nom\nTotal;34\n", []),
    ],
    ids=lambda data: "workbook" if data[:2] == b"PK" else None,
)
def test_each_line_that_may_hold_a_word_left_out_is_named(data, named):
    read_word_list(data, unread := UnreadLines())
    assert (unread.count, unread.first) == (len(named), named)


def test_words_that_could_be_a_heading_or_a_total_are_kept():
    table = "Mot;Points\nmot;9\nabaca;25\nété;9\ntotal;25\n"
    assert read_word_list(table.encode()) == {"MOT", "ABACA", "ETE", "TOTAL"}


@pytest.mark.parametrize("definition", ["\tnom", " n.m. une chose"])
@pytest.mark.parametrize("defined", [slice(100), slice(20_000, None)], ids=["first", "last"])
def test_a_long_list_is_read_whole_when_only_a_part_has_definitions(definition, defined):
    words = ["".join(letters) for letters in product("ABCDEF", repeat=6)]
    lines = words.copy()
    lines[defined] = [word + definition for word in words[defined]]
    assert list(read_word_list("\n".join(lines).encode())) == words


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
