"""A club's dated log of games, imported as a season's history."""

import re
from datetime import date
from html import unescape

import pytest
from django.core.management import CommandError

from seasons.models import Season
from tests.day import CASES, command
from tests.pages.desk import words
from tests.seasons.club import Club, season_rows
from tournaments.identity.entries import NewPlayer
from tournaments.models import Festival, LogEntry, Person, Result, Tournament
from tournaments.services.people import directory, privacy
from tournaments.services.setup.tournaments import set_closed
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
HEADER = "Date;Joueur 1;Score 1;Joueur 2;Score 2\n"
FIRST = "04/03/2026;Odile Vernier;312;Gérard Pelloux;287\n04/03/2026;Inès Chabrol;250;Odile Vernier;301\n"
LATER = "25/03/2026;Gérard Pelloux;275;Inès Chabrol;260\n"
LOG = HEADER + FIRST + LATER
TABLE = ["Odile Vernier 2 76", "Gérard Pelloux 1 -10", "Inès Chabrol 0 -66"]
PAGE = "/desk/s/club/history/"


@pytest.fixture
def load(tmp_path):
    def run(data, *options):
        (tmp_path / "log").write_bytes(data.encode() if isinstance(data, str) else data)
        return command("import_history", "club", tmp_path / "log", *options)

    return run


def table():
    return sorted(
        season_rows("club", "standings", "player", "wins", "spread"), key=lambda row: -int(row.split()[-1])
    )


def dates():
    return season_rows("club", "events", "date")


def stored():
    return [model.objects.count() for model in (Tournament, Result, Person, LogEntry)]


def test_a_log_makes_its_season_with_an_evening_for_each_date_and_changes_nothing_again(load):
    load(log := (CASES / "reports/dated-log.xlsx").read_bytes())
    assert sorted(dates()) == ["2026-03-04", "2026-03-11"]
    assert season_rows("club", "standings", "player", "wins", "events")[0] == "Odile Vernier 2 2"
    assert all(Tournament.objects.values_list("is_over", flat=True))
    set_closed(COMMAND, Tournament.objects.earliest("date"), True)
    before = stored()
    load(log)
    assert stored() == before


@pytest.mark.parametrize(
    "log",
    [
        HEADER + LATER + FIRST,
        HEADER + FIRST.replace("\n04/03/2026", "\n") + LATER + "25/03/2026;Odile Vernier;;Inès Chabrol;\n",
        HEADER[5:]
        + "Mercredi 4 mars 2026\n"
        + FIRST.replace("04/03/2026;", "")
        + LATER.replace(";", "\n", 1),
        LOG.replace("250;Odile Vernier", "250;VERNIER Odile").replace("275;Inès", "275;Ines"),
        "Horodateur,Gagnant,Adversaire,Score\n3/4/2026 20:05:00,Odile Vernier,Gérard Pelloux,312-287\n"
        "3/4/2026 21:00:00,Odile Vernier,Inès Chabrol,301-250\n"
        "3/25/2026 20:00:00,Gérard Pelloux,Inès Chabrol,275-260\n",
    ],
    ids=["latest-first", "date-once", "headings", "spellings", "form"],
)
def test_a_log_is_read_however_it_is_kept(load, log):
    load(log)
    assert (table(), sorted(dates())) == (TABLE, ["2026-03-04", "2026-03-25"])


def test_a_longer_log_adds_only_its_new_games(load):
    load(HEADER + FIRST, "--dates", "day-first")
    load(LOG + FIRST.splitlines()[0])
    assert (table()[0], Result.objects.count()) == ("Odile Vernier 3 101", 4)


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        (HEADER + FIRST, "Row 2: “04/03/2026” could be 2026-03-04 or 2026-04-03"),
        (LOG + "hier;Ana;1;Luc;2\n", "Row 5: “hier” is not a date"),
        (LOG + "25/03/2099;Ana;1;Luc;2\n", "Row 5: .* is still to come"),
        (LOG + "26/03/2026;Ana;1;Ana;2\n", "Row 5: “Ana” cannot play"),
        (HEADER + ";Ana;1;Luc;2\n", "Row 2: no date"),
        ("Nom;Club\nAna;Pau\n", "One game a row is needed, with a date"),
    ],
)
def test_a_bad_log_leaves_nothing(load, log, cause):
    with pytest.raises(CommandError, match=cause):
        load(log)
    assert (stored(), Season.objects.exists()) == ([0, 0, 0, 0], False)


def test_a_trial_changes_nothing(load):
    load(LOG, "--dry-run")
    assert (stored(), Season.objects.exists()) == ([0, 0, 0, 0], False)


def test_a_corrected_score_is_not_taken_for_another_game(load):
    load(LOG)
    with pytest.raises(CommandError, match=r"Row 4: .* have another result here"):
        load(LOG.replace("275", "257"))


def test_a_day_that_has_a_tournament_is_not_counted_twice(load):
    Club().event(size=2, format="swiss", date=date(2026, 3, 25))
    with pytest.raises(CommandError, match=r"Row 4: .* could count twice"):
        load(LOG)


def sent_back(page, **chosen):
    """The fields of a preview, as a browser would send them."""
    fields = {"column": [], "who": [], "choice": []}
    fields |= dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page))
    for name, options in re.findall(r'(?s)<select[^>]* name="(\w+)".*?>(.*?)</select>', page):
        fields[name].append(unescape("".join(re.findall(r'value="([^"]*)"\s+selected', options))))
    return fields | chosen


def test_the_preview_asks_about_dates_and_about_a_slip_in_a_name_of_an_earlier_evening(organiser):
    Club()
    log = HEADER + FIRST + "11/03/2026;Gérard Peloux;275;Inès Chabrol;260\n"
    page = organiser.post(f"{PAGE}preview/", {"text": log})
    assert "can be read two ways" in words(page.text)
    assert "Gérard Peloux may be Gérard Pelloux" in words(page.text)
    assert not Tournament.objects.exists()
    # Meanwhile another desk takes the ids that the preview gave to its people.
    Person.objects.create(organisation=Season.objects.get().festival.organisation, name="Paul Roy")
    organiser.post(f"{PAGE}import/", sent_back(page.text, date_order="day-first"))
    assert (table(), sorted(dates())) == (TABLE, ["2026-03-04", "2026-03-11"])
    again = words(organiser.post(f"{PAGE}preview/", {"text": log}).text)
    assert "New evenings: 0. Games added: 0. Already there: 3." in again
    assert "Who are these people" not in again


def test_games_under_a_heading_with_no_year_do_not_join_the_evening_above(load):
    header = "N°;Joueur 1;Score;Joueur 2;Score\n"
    with pytest.raises(CommandError, match="“Soirée du 20 mars” is not a date"):
        load(f"{header}13 mars 2026\n1;Odile;312;Inès;287\nSoirée du 20 mars\n1;Odile;300;Inès;310\n")


def _rename(**names):
    for old, new in names.items():
        person = Person.objects.get(surname=old)
        directory.edit_person(COMMAND, Festival.objects.get(), person.pk, NewPlayer(new))


@pytest.mark.parametrize(
    ("edit", "log"),
    [
        (lambda: _rename(Vernier="Odile Marchais"), LOG),
        (lambda: _rename(Vernier="Odile Marchais", Pelloux="Gégé", Chabrol="Inès Roy"), LOG),
        (
            lambda: privacy.anonymise(
                COMMAND, Festival.objects.get(), Person.objects.get(surname="Vernier").pk
            ),
            LOG,
        ),
        (_rename, LOG.replace("275;Inès Chabrol", "275;Odile Vernier")),
        (_rename, LOG.replace("25/03", "18/03")),
        (_rename, LOG.replace("04/03/2026;Inès", "25/03/2026;Inès")),
    ],
    ids=["renamed", "all-renamed", "anonymised", "other-opponent", "evening-moved", "game-moved"],
)
def test_a_game_does_not_count_twice_once_a_name_or_a_date_has_changed(load, edit, log):
    load(LOG)
    edit()
    before = stored()
    with pytest.raises(CommandError, match="the file lacks"):
        load(log)
    load(log, "--repeated", "known")
    assert stored() == before
    load(log, "--repeated", "new")
    assert Result.objects.count() > 3


def test_a_merged_spelling_and_an_old_evenings_score_raise_no_question(load):
    load(log := LOG.replace("275;Inès Chabrol", "275;Nénette"))
    kept, double = (next(one for one in Person.objects.all() if name in one.name) for name in ("Inès", "Nén"))
    directory.merge_people(COMMAND, Festival.objects.get(), kept.pk, double.pk)
    load(log)
    load(HEADER + "28/03/2026;Odile Vernier;312;Gérard Pelloux;287\n")
    assert Result.objects.count() == 4


@pytest.mark.parametrize(("cell", "refusal"), [('"', "do not line up"), ("21/03/62", "21/03/62")])
def test_an_open_quote_or_a_mistyped_year_is_refused(load, cell, refusal):
    with pytest.raises(CommandError, match=refusal):
        load(f"{HEADER}{LATER}{cell};Odile Vernier;312;Gérard Pelloux;287\n{FIRST}")


def test_the_preview_counts_a_game_whose_date_was_corrected_as_the_import_does(load, organiser):
    load(LOG)
    log = LOG.replace("25/03", "18/03") + "18/03/2026;Odile Vernier;300;Inès Chabrol;200\n"
    page = organiser.post(f"{PAGE}preview/", {"text": log.replace("04/03/2026;Inès", "18/03/2026;Inès")})
    assert "New evenings: 1. Games added: 1. Already there: 3." in words(page.text)
