"""What the public reads of a ruling, on the game's page, beside the result and in the word judge."""

import re

import pytest

from games.engine import Code
from games.models import Ruling
from games.ruling_grounds import RULES
from tests.day import LATE_JARNAC, WITH_A_VERB
from tests.results.sheet_games import LAST_LINE, read, with_a_sheet
from tournaments.services.results import rulings, submissions
from tournaments.services.setup import tournaments, word_lists
from tournaments.services.writing import TABLE

pytestmark = pytest.mark.django_db

UNLISTED = WITH_A_VERB.replace("JOUER > JOUERA", "TRAME > TRAMEX")
BAD_SUM = "score: 44-41\nend: time\nboard A: TRAME, MER\nboard B: TRACE, BUTS"
LATE = LATE_JARNAC.replace("MAISOM", "MAISON")


def ruled(text, kind, settings=(), **details):
    day, game = with_a_sheet(text, **dict(settings))
    day.do(rulings.make_ruling, game.id, kind, **details)
    return day, game


# The sheet, the ruling, both scores, the marked rows, and what is read in English and in French.
CASES = [
    (
        (LAST_LINE, "strike", {"side": "A", "word": "VIF"}, "A 106 97 B 100 100", ["VIF"]),
        [
            "The referee struck VIF.",
            "a word could still grow: MAISON → ",
            "only when none of your words",
            "A −9.",
        ],
        [
            "L’arbitre a refusé VIF.",
            "pouvait encore être rallongé : MAISON → ",
            "On ne prend la dernière ligne",
        ],
    ),
    (
        (WITH_A_VERB, "strike", {"side": "A", "word": "JOUERA"}, "A 45 34 B 41 41", ["JOUER"]),
        ["JOUERA is a conjugated verb (jouer).", "Conjugated verbs are refused.", "goes back to JOUER."],
        ["L’arbitre a refusé JOUERA.", "JOUERA est un verbe conjugué", "participes"],
    ),
    (
        (UNLISTED, "accept", {"side": "A", "word": "TRAMEX"}, "A 45 45 B 41 41", ["TRAMEX"]),
        [
            "accepted TRAMEX in this game.",
            "TRAMEX is not in the word list. The rule",
            "score does not change",
        ],
        [
            "L’arbitre a accepté TRAMEX",
            "TRAMEX n’est pas dans le dictionnaire.",
            "sauf si l’arbitre l’accepte",
        ],
    ),
    (
        (BAD_SUM, "take-recomputed", {}, "A 44 34 B 41 41", []),
        ["corrected the addition.", "says 44–41, but the words add up to 34–41.", "the square of its length"],
        ["L’arbitre a corrigé l’addition.", "34–41", "le carré de sa longueur"],
    ),
    (
        (BAD_SUM, "keep-signed", {}, "A 44 44 B 41 41", []),
        ["kept the signed score.", "the words add up to 34–41.", "the square of its length"],
        ["L’arbitre a maintenu le score signé.", "34–41", "Le score ne change pas."],
    ),
    (
        (LATE, "cancel-move", {"line": 10}, "A 97 61 B 72 97", ["TRACE"]),
        [
            "cancelled the Jarnac TRACE → CARTES.",
            "CARTES is out of time",
            "A Jarnac is called",
            "A −36, B +25.",
        ],
        ["L’arbitre a annulé le Jarnac TRACE → CARTES.", "Le Jarnac CARTES", "Un Jarnac s’annonce"],
    ),
    (
        (LATE, "allow-move", {"line": 10}, "A 97 97 B 72 72", ["CARTES"]),
        ["let the Jarnac TRACE → CARTES stand.", "CARTES is out of time", "A Jarnac is called"],
        ["L’arbitre a maintenu le Jarnac TRACE → CARTES.", "Le Jarnac CARTES", "Un Jarnac s’annonce"],
    ),
]


def test_every_kind_of_ruling_is_read_below_and_every_finding_has_its_rule():
    assert {case[1] for case, *_sentences in CASES} == set(Ruling.Kind.values)
    assert RULES.keys() == set(Code) - {Code.SYNTAX}


@pytest.mark.parametrize(("case", "english", "french"), CASES, ids=[case[1] for case, *_ in CASES])
def test_a_ruling_explains_itself_in_both_languages(client, case, english, french):
    text, kind, details, scores, marked = case
    _day, game = ruled(text, kind, **details)
    path = f"games/{game.id}/"
    for language, sentences in (
        ("en", [*english, f"Signed score Score that counts {scores}", "To contest a ruling, go to the desk"]),
        ("fr", [*french, f"Score signé Score retenu {scores}", "Pour contester une décision"]),
    ):
        page = read(client, path, language)
        assert [one for one in sentences if one not in page] == [], page
    rows = re.findall(r'class="ruled">.*?aria-label="(\w+)', client.get(f"/t/open/{path}").text, re.S)
    assert rows == marked
    given = client.get(f"/api/v1/tournaments/open/{path}analysis/").json()
    [told] = given["rulings"]
    page = read(client, path)
    said = (told["decision"], *told["findings"], *told["rules"], *told["effects"])
    assert all(" ".join(one.split()) in page for one in said)
    assert (
        "A {} {} B {} {}".format(*(given[one][at] for at in (0, 1) for one in ("signed_score", "score")))
        == scores
    )


def test_a_word_accepted_for_the_whole_tournament_still_names_its_rule(client):
    day, game = with_a_sheet(WITH_A_VERB)
    day.do(rulings.accept_everywhere, ["JOUERA"])
    day.change()
    told = "JOUERA for the whole tournament. The rule Conjugated verbs are refused."
    assert told in read(client, f"games/{game.id}/")


def test_the_lists_give_the_grounds_and_the_signed_score_beside_the_result(client):
    _day, game = ruled(LAST_LINE, "strike", side="A", word="VIF")
    told = "VIF took the last line while a word could still grow. The referee struck VIF."
    for path in ("pairings/", "me/1/"):
        assert f"{told} The signed score was: A 106, B 100." in read(client, path)
    assert f'/t/open/games/{game.id}/#rulings">See the ruling' in client.get("/t/open/me/1/").text


def test_the_page_says_until_when_a_ruling_can_be_contested(client):
    day, game = ruled(WITH_A_VERB, "strike", {"ruling_deadline": 0}, side="A", word="JOUERA")
    assert "You have until round 2 is published." in read(client, f"games/{game.id}/")
    day.play()
    assert "The time for changing a ruling has passed." in read(client, f"games/{game.id}/")
    day.do(tournaments.set_closed, True)
    assert "The tournament is closed. If you disagree" in read(client, f"games/{game.id}/")


def test_what_is_unsettled_or_private_stays_at_the_desk(client):
    day, game = with_a_sheet(LATE_JARNAC.replace("SOLEIL", "JOUERA").replace("JARDIN", "PARDON"))
    day.type_sheet(
        game, LATE_JARNAC.replace("SOLEIL", "MENERA"), version=day.now(game).version, reason="He lied"
    )
    day.strike(game, "MENERA", side="B")
    submissions.dispute_result(TABLE, day.fresh, game.id, "She cheated")
    pages = [f"games/{game.id}/", f"games/{game.id}/?step=7", "pairings/", "me/1/", "judge/?word=cartes"]
    public = " ".join(read(client, path) for path in pages)
    public += client.get(f"/api/v1/tournaments/open/games/{game.id}/analysis/").text
    assert "MENERA is a conjugated verb" in public
    for private in (
        "He lied",
        "She cheated",
        "MAISOM is not",
        "out of time",
        "against the rules",
        "Close to it",
    ):
        assert private not in public


def test_a_ruling_that_the_facts_have_left_behind_says_so_and_claims_nothing_false(client):
    day, game = ruled(UNLISTED, "strike", side="A", word="TRAMEX")
    day.do(word_lists.accept_words, ["TRAMEX"])
    day.change()
    page = read(client, f"games/{game.id}/")
    assert "have changed since this ruling, which still counts" in page
    assert "TRAMEX is not in the word list" not in page


def test_a_word_that_is_no_longer_accepted_everywhere_is_nowhere_said_to_be(client):
    day, game = with_a_sheet(UNLISTED)
    pages = f"games/{game.id}/", "judge/?word=tramex"
    day.do(rulings.accept_everywhere, ["TRAMEX"])
    assert all("accepted TRAMEX for the whole tournament" in read(client, page) for page in pages)
    day.do(word_lists.set_words, accepted=[], refused=[])
    assert not any("accepted TRAMEX" in read(client, page) for page in pages)
    assert "has ruled" not in read(client, pages[1])


@pytest.mark.parametrize(
    ("text", "kind", "details", "word", "verdict", "ruling"),
    [
        (
            LAST_LINE,
            "strike",
            {"side": "A", "word": "VIF"},
            "vif",
            "allowed",
            "struck VIF. VIF took the last",
        ),
        (LATE, "cancel-move", {"line": 10}, "cartes", "allowed", "cancelled the Jarnac TRACE → CARTES."),
        (UNLISTED, "accept", {"side": "A", "word": "TRAMEX"}, "tramex", "not-listed", "TRAMEX in this game."),
    ],
)
def test_the_judge_gives_the_rulings_on_a_word_beside_its_verdict(
    client, text, kind, details, word, verdict, ruling
):
    _day, game = ruled(text, kind, **details)
    assert ruling in read(client, f"judge/?word={word}")
    assert "L’arbitre s’est déjà prononcé sur ce mot" in read(client, f"judge/?word={word}", "fr")
    assert "has ruled" not in read(client, "judge/?word=mer")
    given = client.get(f"/api/v1/tournaments/open/judge/?word={word}").json()
    assert (given["verdict"], [one["game"] for one in given["rulings"]]) == (verdict, [game.id])


def test_the_judge_tells_a_word_that_the_list_lacks_from_one_that_a_rule_refuses(client):
    day, _game = with_a_sheet(BAD_SUM)
    day.do(word_lists.set_words, accepted=[], refused=["TRACE"])
    for query, english, french in (
        (
            "aula",
            "AULA — not in this list AULA is not in the word list. This list lacks",
            "un mot officiel sur huit",
        ),
        ("rare&base=aer", "AER — not in this list", "AER — absent de ce dictionnaire"),
        ("jouera", "JOUERA — ✗ against the rules", "JOUERA — ✗ contraire aux règles"),
        ("trace", "TRACE — ✗ against the rules", "TRACE — ✗ contraire aux règles"),
        ("vif", "can still refuse the move that plays it. The last line", "VIF — ✓ admis comme mot"),
    ):
        assert english in read(client, f"judge/?word={query}")
        assert french in read(client, f"judge/?word={query}", "fr")
    day.do(word_lists.upload_list, "club.txt", b"zorg", replaces=False)
    assert "one official word in eight" not in read(client, "judge/?word=aula")


@pytest.mark.parametrize(
    ("query", "heading"),
    [
        ("word=lune&base=mer", "LUNE — ✗ against the rules"),
        ("word=amener&base=mena", "MENA — ✗ against the rules"),
        ("word=amenex&base=mena", "MENA — ✗ against the rules"),
        ("word=amena&base=mena", "MENA, AMENA — ✗ against the rules"),
        ("word=mena&base=nma", "MENA — ✗ against the rules"),
        ("word=oui&base=ou", "OU — ✗ against the rules"),
    ],
)
def test_the_judge_blames_the_word_that_breaks_the_rule(client, query, heading):
    with_a_sheet(BAD_SUM)
    assert f"Word judge {heading}" in read(client, f"judge/?{query}")


def test_the_judge_gives_the_rulings_on_a_base_that_it_objects_to(client):
    _day, game = ruled(UNLISTED, "accept", side="A", word="TRAMEX")
    page = read(client, "judge/?word=extremal&base=tramex")
    assert "TRAMEX — not in this list" in page
    assert "accepted TRAMEX in this game." in page
    given = client.get("/api/v1/tournaments/open/judge/?word=extremal&base=tramex").json()
    assert [one["game"] for one in given["rulings"]] == [game.id]


@pytest.mark.parametrize("policy", ["signed-score", "nothing"])
def test_a_strike_kept_from_an_earlier_policy_is_not_told_by_the_new_one(client, policy):
    day, game = with_a_sheet(WITH_A_VERB)
    day.strike(game, "JOUERA")
    day.change(strike_policy=policy)
    day.do(rulings.review_rulings, game.id, keep=True)
    page = read(client, f"games/{game.id}/")
    assert "The referee struck JOUERA." in page
    assert "JOUERA is struck" not in page
