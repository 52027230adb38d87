"""The matcher alone: what it makes of each kind of evidence, and that its index misses nobody."""

from random import Random

import pytest

from tournaments.identity import Agreement, Profile, Register, Sameness, club_key, compare
from tournaments.identity.details import compare_clubs, compare_licences, compare_phones
from tournaments.identity.index import is_sure
from tournaments.identity.lookup import lookup_keys
from tournaments.identity.names import split_name


def profile(name, **details):
    return Profile(split_name(name), **details)


ODILE = profile(
    "Odile MARCHAIS",
    club="Jarnac",
    licence="2210457",
    birth_year=1958,
    email="m@example.org",
    phone="0612345678",
)
HERS = {name: value for name, value in ODILE._asdict().items() if name != "name"}


@pytest.mark.parametrize(
    ("name", "details", "verdict", "is_likely"),
    [
        ("MARCHAIS Odile", {}, "same", True),
        ("Odile Marchais", {"club": "Saintes", "email": "M@example.org"}, "same", True),
        ("Odile Marchais", {"club": "Saintes"}, "doubtful", True),
        ("Odile Marchais", HERS | {"licence": "2210475"}, "same", True),
        ("Odile Marchais", HERS | {"birth_year": 1985}, "same", True),
        ("Odile Marchais", {"club": "Jarnac", "licence": "2210475"}, "doubtful", True),
        (
            "Odile Marchais",
            {"club": "Jarnac", "email": "m@example.org", "birth_year": 1985},
            "doubtful",
            True,
        ),
        (
            "Odile Marchais",
            {"club": "Jarnac", "email": "m@example.org", "birth_year": 1990},
            "doubtful",
            False,
        ),
        ("Odile Marchais", {"club": "Paris", "licence": "1004411", "birth_year": 1990}, "different", False),
        ("Odile Marchai", {"licence": "016_2210457"}, "same", True),
        ("Odile Marchai", {"club": "Jarnac"}, "doubtful", True),
        ("Odile Lenoir", HERS, "same", True),
        ("Odile Lenoir", {"licence": "2210457"}, "doubtful", False),
        ("Odile Lenoir", {"email": "m@example.org"}, "doubtful", False),
        ("Odile Lenoir", {"club": "Jarnac", "birth_year": 1958}, "different", False),
        ("Pierre Marchais", {"licence": "2210457", "club": "Jarnac"}, "doubtful", False),
        ("Pierre Marchais", HERS, "doubtful", False),
        ("Pierre Marchais", HERS | {"licence": "2210458", "birth_year": 1955}, "different", False),
        ("Pierre Marchais", HERS | {"licence": "", "birth_year": None}, "different", False),
        ("Lucien Fabre", {"licence": "2210457"}, "doubtful", False),
    ],
)
def test_no_field_decides_against_the_rest(name, details, verdict, is_likely):
    for pair in ((ODILE, profile(name, **details)), (profile(name, **details), ODILE)):
        assert (compare(*pair).verdict, compare(*pair).is_likely) == (verdict, is_likely)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Paul Durand", "Pol Durand"),
        ("Philippe Roy", "Filipe Roy"),
        ("Luc Roy", "Luc Roi"),
        ("Léa Roux", "Lae Roux"),
        ("J. Dupont", "Jean Dupont"),
        ("DUPOND JEAN", "Jean Dupont"),
        ("Jean Renaud", "Jean Reno"),
        ("Odile Marchais", "OdileMarchai"),
        ("Odile Marchais", "Odil eMarchai"),
        ("Odile Marchais", "MARCHAISOdile"),
        ("Odile Marchais", "Odile Narchait"),
        ("Le Gall", "Legal"),
        ("Anne Le Gall", "Annele Gal"),
        ("Jean Pierre", "Jeanpiere"),
    ],
)
def test_a_name_that_is_nearly_another_is_a_doubt_which_the_register_finds(one, other):
    [found] = Register([(1, profile(one))]).candidates(profile(other))
    assert found.match.verdict == Sameness.DOUBTFUL
    assert lookup_keys(profile(one)) & lookup_keys(profile(other))


def garbled(name, random):
    """Up to three slips anywhere, the spaces included, in a name that may be turned round or run together."""
    words = name.split()
    text = random.choice([" ", " ", ""]).join(random.choice([words, words[::-1]]))
    for _ in range(random.randrange(4)):
        at = random.choice([0, len(text) - 1, text.find(" ") + 1, random.randrange(len(text))])
        key, here, following = random.choice("aehlnrstyz 2é"), text[at : at + 1], text[at + 1 : at + 2]
        slip = random.choice([key + following, following, key + here + following, following + here])
        text = text[:at] + slip + text[at + 2 :]
    return text


@pytest.mark.parametrize(
    "name",
    ["Odile Marchais", "Luc Roy", "Le Gall", "Jean-Pierre de La Tour", "Christophe Huet 2", "Ольга Петрова"],
)
def test_however_a_name_is_garbled_the_indexes_find_whom_the_matcher_doubts(name):
    random = Random(name)
    spellings = [profile(name), *(profile(garbled(name, random)) for _ in range(500))]
    near = [
        (one, other)
        for one in spellings[:6]
        for other in spellings
        if compare(other, one).verdict != Sameness.DIFFERENT
    ]
    assert len(near) > 200
    for one, other in near:
        assert Register([(1, one)]).candidates(other), (one, other)
        assert lookup_keys(one) & lookup_keys(other), (one, other)


@pytest.mark.parametrize(
    ("compared", "one", "other", "found"),
    [
        (compare_licences, "016_7100231", "7100231", "SAME"),
        (compare_licences, "016_7100544", "0167100544", "SAME"),
        (compare_licences, "FFSC 02 210 457", "2210457", "SAME"),
        (compare_licences, "016_7100231", "7100213", "NEAR"),
        (compare_licences, "016_7100231", "017_7100231", "NEAR"),
        (compare_licences, "1", "21", "OTHER"),
        (compare_licences, "", "21", "UNKNOWN"),
        (compare_phones, "06.12.34.56.78", "+33 6 12 34 56 78", "SAME"),
        (compare_clubs, "St-Jean d’Angély", "SAINT JEAN ANGELY", "SAME"),
        (compare_clubs, "Cercle Cognac", "CERCLE DE COGNAC", "SAME"),
        (compare_clubs, "La Rochelle", "Larochelle", "SAME"),
        (compare_clubs, "L’Isle-d’Espagnac", "LISLE DESPAGNAC", "SAME"),
        (compare_clubs, "Le Mans", "Lemans", "SAME"),
        (compare_clubs, "Royan JC", "Royan", "NEAR"),
        (compare_clubs, "Angoulème", "Angouleem", "NEAR"),
        (compare_clubs, "Jarnac Club Royan", "Jarnac", "OTHER"),
        (compare_clubs, "Paris 12", "Paris 15", "OTHER"),
        (compare_clubs, "Pau", "Dax", "OTHER"),
    ],
)
def test_details_are_compared_as_people_write_them(compared, one, other, found):
    assert compared(one, other) == compared(other, one) == Agreement[found]


def test_a_club_named_only_by_small_words_or_signs_keeps_a_key_of_its_own():
    assert len({club_key(name) for name in ("Le", "La", "?", "")}) == 4


def test_a_son_who_typed_his_fathers_licence_is_a_doubt_and_two_bare_namesakes_too():
    father = profile("Lucien Fabre", licence="1004411", birth_year=1958)
    son = father._replace(licence="1004412", birth_year=1985)
    register = Register(enumerate([father, son]))
    assert [is_sure(register.candidates(one)) for one in (father, son)] == [True, True]
    assert not is_sure(register.candidates(son._replace(licence=father.licence)))
    assert not is_sure(register.candidates(profile("Lucien Fabre")))


def test_the_register_finds_all_whom_comparing_everyone_would():
    random = Random(1)
    givens, surnames = (
        ["Paul", "Pol", "Léa", "Léo", "Marie", "Maire"],
        ["Roy", "Roi", "Roux", "Leroux", "Martin"],
    )
    people = [
        profile(
            f"{random.choice(givens)} {random.choice(surnames)}",
            licence=random.choice(["", "", f"22104{random.randrange(10, 30)}"]),
            birth_year=random.choice([None, 1958, 1985]),
            email=random.choice(["", "", f"{random.randrange(9)}{'x' * random.randrange(5)}@example.org"]),
            club=random.choice(["", "Pau", "Dax"]),
        )
        for _ in range(120)
    ]
    register = Register(enumerate(people))
    for one in people:
        expected = {
            at for at, other in enumerate(people) if compare(one, other).verdict != Sameness.DIFFERENT
        }
        assert {found.who for found in register.candidates(one)} == expected


@pytest.mark.parametrize(
    ("one", "other", "verdict"),
    [
        ("Maëlle Roux", "Gaëlle Roux", "doubtful"),
        ("Marine Roux", "Martine Roux", "doubtful"),
        ("Philippe Roux", "Phillipe Roux", "same"),
        ("Maëlle Dupont", "Maëlle Dupond", "same"),
    ],
)
def test_twins_with_one_address_are_not_taken_for_each_other(one, other, verdict):
    shared = {"club": "Dax", "birth_year": 2012, "email": "roux@example.org"}
    assert compare(profile(one, **shared), profile(other, **shared)).verdict == verdict


@pytest.mark.parametrize(
    ("one", "other", "shared", "is_likely"),
    [
        ("Michel Durand", "Michèle Durand", {}, False),
        ("Jean Bernard", "BERNARD Jeanne", {"email": "m@example.org", "phone": "0545810000"}, False),
        ("Léo Roy", "Léa Roy", {}, False),
        ("Michel Durand", "Michele Durand", {"licence": "2210457"}, True),
        ("Michel Durand", "Michele Durand", {"birth_year": 1958}, True),
        ("Jean-Pierre Roy", "J.-P. Roy", {}, True),
        ("Michel Durand", "M. Durand", {}, True),
        ("Michel Durand", "Mihcel Durand", {}, True),
    ],
)
def test_what_a_household_shares_does_not_make_a_spouse_likely(one, other, shared, is_likely):
    pair = [profile(name, club="Niort", **shared) for name in (one, other)]
    for match in (compare(*pair), compare(*pair[::-1])):
        assert (match.verdict, match.is_likely) == ("doubtful", is_likely)
