"""The club's laptop, a member's phone and the ledger, with the gestures that every chapter needs."""

import csv
import io

from tests.browser.year.ledger import Ledger

SEASON = "Club 2026"


class Club:
    def __init__(self, laptop, desk, phone):
        self.address, self.desk, self.phone, self.ledger = laptop.address, desk, phone, Ledger()

    def home(self):
        return self.desk.go(f"{self.address}/desk/")

    def season(self):
        self.home().press(SEASON)
        return self.desk

    def person(self, name):
        self.season().press("Personnes")
        given, surname = name.split(" ", 1)
        self.desk.press(surname, self.desk.page.locator("tr", has_text=given))
        return self.desk

    def restore(self, backup):
        self.desk.go(f"{self.address}/desk/backups/")
        self.desk.page.locator("[name=file]").set_input_files(backup)
        for box in self.desk.page.get_by_label("Remplacer tout ce qui est ici").all():
            box.check()
        self.desk.press("Restaurer")
        self.desk.sees("La sauvegarde est restaurée")

    def check_the_table(self):
        """The desk, the phone and the export, against the ledger."""
        expected = self.ledger.table()
        for reader in (self.season(), self.phone.go(f"{self.address}/s/club-2026/")):
            rows = reader.page.locator("table.season tbody tr").evaluate_all(
                """rows => rows.map(row => {
                    const name = row.querySelector('.who').cloneNode(true);
                    name.querySelectorAll('.hint').forEach(club => club.remove());
                    const figures = [0, 2, 3].map(at => Number(row.cells[at].textContent));
                    return [name.textContent.trim(), ...figures];
                })"""
            )
            assert sorted(rows) == sorted([name, *figures] for name, figures in expected.items())
        export = self.phone.page.request.get(f"{self.address}/s/club-2026/export/standings.csv")
        _header, *rows = csv.reader(io.StringIO(export.text()), delimiter=";")
        assert {row[1]: (int(row[0]), int(row[2]), int(row[3])) for row in rows} == expected


def play_the_tables(desk, scores):
    for table in desk.open_tables():
        desk.type_totals(table, *scores.play(*desk.names(table)))


def record(desk, first, second, scores):
    desk.page.get_by_label("Qui a commencé").focus()
    with desk.page.expect_navigation():
        desk.page.keyboard.type(f"{first}\n{scores[0]}\n{second}\n{scores[1]}\n")


def change_settings(desk, rounds=None, **choices):
    desk.tab("Réglages")
    for field, option in choices.items():
        desk.page.locator(f"[name={field}]").select_option(label=option)
    if rounds:
        desk.fill("Nombre de rondes", str(rounds))
    desk.press("Enregistrer")
