import pytest

from tournaments.identity.likeness import Likeness, likeness
from tournaments.identity.names import split_contact, split_name
from tournaments.identity.scrubbing import Scrubber


@pytest.mark.parametrize(
    ("typed", "given", "surname"),
    [
        ("Odile Marchais", "Odile", "Marchais"),
        ("MARCHAIS Odile", "Odile", "MARCHAIS"),
        ("Marchais, Odile", "Odile", "Marchais"),
        ("LE GOFF Jean Noël", "Jean Noël", "LE GOFF"),
        ("Jean de la Fontaine", "Jean", "de la Fontaine"),
        ("J.-P. Martin", "J.-P.", "Martin"),
        ("JP Martin", "JP", "Martin"),
        ("Lucien Fabre (père)", "Lucien", "Fabre (père)"),
        ("Zoé", "", "Zoé"),
    ],
)
def test_a_name_is_split(typed, given, surname):
    assert split_name(typed) == (given, surname)


@pytest.mark.parametrize(
    ("one", "other", "found"),
    [
        ("Gerard Fabre", "FABRE Gérard", "SAME"),
        ("Anne Le Roux", "Anne Leroux", "SAME"),
        ("Jean Dupond", "Jean Dupont", "MISSPELT"),
        ("Anne Roux", "Anne Leroux", "MISSPELT"),
        ("Phillipe Roy", "Philippe Roy", "MISSPELT"),
        ("Michel Roy", "Michèle Roy", "UNSURE"),
        ("Jean Roy", "Jean-Pierre Roy", "UNSURE"),
        ("Marie Dupont", "Marc Dupont", "OTHER"),
        ("Table 1000", "Table 1001", "OTHER"),
    ],
)
def test_a_slip_is_told_from_a_relative(one, other, found):
    assert likeness(split_name(one), split_name(other)) == Likeness[found]


def test_a_free_contact_loses_nothing():
    assert split_contact("o@example.org / 06 12") == ("o@example.org", "06 12")
    assert split_contact("chez sa fille") == ("", "chez sa fille")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Merci à Marie Martin, et à MARTIN Marie", "Merci à …, et à …"),
        ("Mme Martin est attendue. Appelez M. Martin", "Mme … est attendue. Appelez M. …"),
        ("Déjeuner salle Saint-Martin", None),
        ("Bravo à Paul Martin", None),
        ("Marie arbitre, avec Marie Roux", None),
        ("Un martin-pêcheur, un martin", None),
    ],
)
def test_only_the_persons_own_name_is_erased_from_a_text(text, left):
    assert Scrubber([split_name("Marie Martin")], [split_name("Marie Roux")])(text) == (left or text)


@pytest.mark.parametrize(
    ("text", "listed"),
    [
        ("Merci à Marie DURAND, adjointe", "Marie"),
        ("DURAND Marie remet les prix", "Marie"),
        ("Merci à PIERRE MARTIN", "MARTIN"),
        ("Merci à Marie de Villiers", "Marie"),
        ("Merci à Marie d’Arcy", "Marie"),
    ],
)
def test_half_of_what_may_be_a_strangers_name_is_listed_and_not_erased(text, listed):
    scrub = Scrubber([split_name("Marie Martin")])
    assert (scrub(text), [text[slice(*span)] for span in scrub.doubts(text)]) == (text, [listed])


@pytest.mark.parametrize("text", ["Merci à MME MARTIN", "Merci à Marie de venir", "BRAVO, MARIE"])
def test_half_a_name_beside_no_other_is_erased(text):
    assert "…" in Scrubber([split_name("Marie Martin")])(text)
